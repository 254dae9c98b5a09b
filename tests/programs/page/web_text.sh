# The puzzle's text is the page's one state: links, files, options and Undo.

echo "The address holds the puzzle and its rules, also for another copy of the page."
open_app
fill '#bundled' "'red donkey'"
play
expect_text '#books' 'Books count any route as one move.'
fill '[name=metric]' "'path'"
expect_text '#books' 'Books count the same way.'
expect_fewest 81
run_command share
evaluate location.hash
link=$value
open_app "$link"
expect_fewest 81
open_app
fill '#text' "'file:///elsewhere/copy.html$link'"
expect_fewest 81

echo "Links of 1.2.0 keep their meaning."
open_app '#text=2+3%0A1+2+0+0%0A1+1+1+0&name=a.init&goal_text=1+1+1+2&goal_name=a.goal&metric=step&blocks=size&lengthwise=on'
expect_fewest 2
expect_written '3 2 | aa_ b__ | ___ __b | lengthwise interchangeable'
use 'nav [data-view=choose]'
run_command undo
expect_written '2 3 1 2 0 0 1 1 1 0'
open_app '#text=1+0+2%0A3+4+5%0A6+7+8&goal=blank_first'
expect_fewest 1
open_app '#text=3+1%0Aab_%0A__a&interchangeable=on'
expect_fewest 1
open_app '#text=3+3%0A1+1+1+1&goal_text=2+2+2+2&blocks=corners'
expect_fewest 2
open_app '#text=3+1%0Aa%3F_%0A__a&metric=path'
expect "app.view + ' ' + $(element '#message.error').textContent.split('.')[0]" \
  "choose The link's options, -metric path, are left out"

echo "A new puzzle replaces all of the old one, and one history undoes everything."
open_app
fill '#bundled' "'pennant (blocks)'"
paste_file puzzles_ascii/numbers.txt
expect_fewest 13
use 'nav [data-view=choose]'
run_command undo
use 'nav [data-view=draw]'
drag_in mouse start 2,1 2,2
expect 'app.source.files.map((file) => file.name).join()' pennant.txt
use 'nav [data-view=choose]'
paste_file puzzles_ascii/numbers.txt
expect_fewest 13
use 'nav [data-view=choose]'
open_files walls.txt puzzles_ascii/walls.txt
run_command clear
use '[value=klotski]'
run_command clear
for _ in {1..6}; do press z Control; done
await_app
expect 'app.source.files.map((file) => file.name).join()' pennant.init,pennant.goal

echo "A small change of a start keeps its goal file."
use 'nav [data-view=choose]'
fill '#text' "app.source.text.replace('1 1 2 1', '1 1 2 2')"
expect 'app.source.files.length' 2

# expect_saved_as_played: the file that Save gives takes the program as many moves as the page says.
expect_saved_as_played() {
  evaluate "(window.saved = null, HTMLAnchorElement.prototype.click = function () { saved = this; })"
  run_command save
  evaluate "fetch(saved.href).then((file) => file.text())"
  same 'the saved file' "$("$BIN/sliding_block" - <<< "$value" 2> /dev/null | sed -n 1p)" "Puzzle can be solved in $1 moves:"
  expect_fewest "$1"
}

echo "Options rewrite the text, so a saved file holds them."
fill '#bundled' "'pennant (blocks)'"
fill '[name=metric]' "'path'"
expect_saved_as_played 59
use 'nav [data-view=choose]'
fill '#text' "'4 1\nab__\n\n___a\n'"
use '#rules summary'
use '[name=interchangeable]'
expect_saved_as_played 2
use 'nav [data-view=choose]'
fill '#text' "'1 2 0\n3 4 5\n6 7 8\n'"
fill '[name=order]' "'blank_first'"
expect_saved_as_played 2

echo "A goal may be opened before its start, and does not stay for the next puzzle."
open_app
fill '#bundled' "'pennant (blocks)'"
open_files other.goal puzzles_blocks/first_steps.goal
expect_text '#message' 'That is a goal. Now open its start.'
open_files first.init puzzles_blocks/first_steps.init
expect_fewest 9
open_files pennant.init puzzles_blocks/pennant.init
expect 'app.source.files.length' 1
open_files pennant.goal puzzles_blocks/pennant.goal
expect_fewest 62

echo "An edit keeps the name, the title and the comments, but no caption, and Undo brings back the very text."
printf 'My own level\n// from an old book\n\n// goal\n__a\n___\n\n// start\nab_ // mind b\n___\n' > "$work/own.txt"
open_files own.txt "$work/own.txt"
use 'nav [data-view=draw]'
drag_in mouse start 0,1 1,1
expect_written 'My own level // from an old book // mind b | 3 2 | a__ _b_ | __a ___'
expect 'app.source.name' own.txt
run_command undo
expect 'app.source.text' "$(cat "$work/own.txt")"$'\n'

echo "A text that has an error cannot be drawn over."
use 'nav [data-view=choose]'
fill '#text' "'2 2\nab\nc?\n\nab\nc_'"
use 'nav [data-view=draw]'
expect "$(is_shown '#start') || $(is_shown '#sorts')" false
