# The position reached, as a file for the solver.

# solve_copy: runs the command that the page gives, on the file that it gives.
solve_copy() (
  click '#copy' && wait_until "$(is_shown '#file')"
  evaluate "$(element '#file-name').textContent" && name=$value
  evaluate "$(element '#file').value" && printf %s "$value" > "$work/$name"
  evaluate "$(element '#command').textContent" && command=$value
  press Escape && wait_until "!$(is_shown '#file')"
  cd "$work" && "$BIN/"$command "$@" 2> /dev/null
)

# So many moves of the solution, made in the game.
make_moves() {
  evaluate "JSON.parse($(element '#moves').textContent).slice(0, $1).forEach(({ from, route }) => {
    page.game.select(page.game.board.pieceAt(from));
    for (const { direction, length } of route)
      for (let step = 0; step < length; ++step) page.game.push(direction);
  })"
}

echo "From each position of the solution, the solver needs just the moves that are left."
cp -R puzzles_blocks "$work"
printf '2 3\n0 0 0 1\n1 0 1 0\n' > "$work/corners.init"
printf '1 1 1 2\n' > "$work/corners.goal"
printf '1 2 3 4\n5 6 0 8\n9 10 7 11\n' > "$work/numbers.txt"
for question in "${variety[@]::3}" "${variety[@]:5}" "$work/corners.init $work/corners.goal" \
  "$work/numbers.txt" "puzzles_ascii/l_pieces.txt -metric path -interchangeable"; do
  open_page $question
  fewest=$(grep -c ^Move "$work/frames")
  for made in 1 $((fewest / 2)) "$fewest"; do
    click '#restart' && make_moves "$made"
    same "$question, after $made" "$(solve_copy -output json | grep move_count)" \
      "  \"move_count\": $((fewest - made)),"
  done
done

echo "A gate that a piece covers in both grids is still a gate."
printf '3 1\na=b\n\n_a_\n' > "$work/covered.txt"
open_page "$work/covered.txt" && make_moves 1
same gates "$(solve_copy -output json | grep '"gates"')" '    "gates": [[0, 1]],'

echo "A start without a goal is copied without one."
printf '3 2\naab\n__b\n' > "$work/start.txt"
open_page "$work/start.txt" -show
drag mouse 0,0 1,0 && expect_score '1 move.'
solve_copy > /dev/null
same 'the copy' "$(< "$work/position.txt")" $'3 2\n\n__b\naab'
