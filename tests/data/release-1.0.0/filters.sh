# The parts of line mode that scripts may rely on: a board of each game, without the narration.
boards() { grep -E '^[1-8]( [.*XO]){8}$' | cut -c3- | tr -d ' ' | paste -d/ - - - - - - - -; }
screens() { grep -E '^( [|>+]|\*R)'; }
