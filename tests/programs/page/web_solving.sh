# The solver in the page gives what the program gives.
open_app

# output_of FILES OPTION...: leaves in $value what the page's solver prints. FILES is JavaScript.
output_of() {
  evaluate "app.solver.ask('run', $1, '${*:2}'.split(' ').filter(Boolean))
    .then((reply) => reply.output + 'exit ' + reply.status)"
}

# Each file of expected_output/, whose name says what to run: see expected_output.sh.
count=0
for expected in expected_output/*/*.txt; do
  IFS=. read -r -a words <<< "$(basename "$expected" .txt)"
  title=${words[0]//_/ }
  [[ $expected == */ascii/* ]] || title+=' (blocks)'
  options=
  for word in "${words[@]:1}"; do options+=" -${word%_*} ${word##*_}"; done
  status=0
  ! grep -qE '^(Puzzle cannot be solved|No solution)' "$expected" || status=1
  output_of "bundledPuzzles().get('$title')" "$options"
  same "$expected" "$value" "$(cat "$expected"; echo "exit $status")"
  count=$((count + 1))
done
same 'whether there were outputs to compare' $((count > 40)) 1

# A recursion that is a thousand moves deep needs no thread.
printf '1000 1\na%0999d\n%0999da\n' 0 0 | sed '2,$s/0/_/g' > "$work/long.txt"
output_of "[{ name: 'long.txt', text: $(bytes_of "$work/long.txt") }]" -output short
same 'a long solution' "$value" "$("$BIN/sliding_block" "$work/long.txt" -output short; echo 'exit 0')"

# Errors and notes are the reader's.
message_for() { (cd "$work" && "$BIN/sliding_block" "$@" 2>&1 > /dev/null || :) | sed 's/^sliding_block: //'; }
printf '2 2\n\nab\nc?\n\nab\nc_\n' > "$work/puzzle.txt"
paste_file "$work/puzzle.txt"
expect_text '#message.error' "$(message_for puzzle.txt)"
expect "$(is_shown '#picture')" false
printf 'aab\nc_b\n' > "$work/puzzle.txt"
paste_file "$work/puzzle.txt"
expect "$(element '#message').textContent.split('\\n').at(-1)" "$(message_for puzzle.txt | tail -n 1)"
cp puzzles_ascii/rush_hour.txt "$work/puzzle.txt"
paste_file "$work/puzzle.txt"
expect_text '#message' "$(message_for puzzle.txt)"
expect "$(is_shown '#picture')" true

# A file in UTF-16, with a name that must stay text.
iconv -t UTF-16 puzzles_ascii/puzzle1.txt > "$work/wide.txt"
open_files '-<img src=x onerror=failure=1>.txt' "$work/wide.txt"
play
expect_in_frame h1 '-<img src=x onerror=failure=1>.txt'
expect_in_frame '#score' '0 moves; the fewest is 4.'

# The two files of the block format, in either order.
open_files a.goal puzzles_blocks/first_steps.goal a.init puzzles_blocks/first_steps.init
play
expect_in_frame '#score' '0 moves; the fewest is 9.'

printf 'ab\ncd\0\n' > "$work/picture.png"
open_files picture.png "$work/picture.png"
expect_text '#message.error' "$(message_for picture.png)"

echo "The two files of a block puzzle are saved one after the other."
open_app
fill '#bundled' "'pennant (blocks)'"
evaluate "(window.names = [], HTMLAnchorElement.prototype.click = function () { names.push(this.download); })"
expect "app.save() && new Promise((done) => setTimeout(() => done(String(names))))" pennant.init
wait_until "String(names) == 'pennant.init,pennant.goal'"

echo "Back returns to the view before, with the puzzle."
use 'nav [data-view=draw]'
play
evaluate 'history.back()'
wait_until "app.view == 'draw'"
expect 'app.source.files[0].name' pennant.init

echo "The bar fits the narrowest phone."
evaluate "innerWidth + ' ' + innerHeight"
usual=$value
set_window 320 568
expect "$(element '[data-command=share]').getBoundingClientRect().right <= 320" true
set_window $usual
