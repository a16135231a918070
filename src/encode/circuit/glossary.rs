//! What each family of gates holds, for the comments inside a long block.

/// A gate's name without its sides, cells and numbers: `run` for `--run-o-12`, and `across` for `--x-across-h8`.
pub(super) fn family(property: &str) -> String {
    let is_a_word = |part: &&str| !matches!(*part, "" | "x" | "o") && !part.contains(|c: char| c.is_ascii_digit());
    property.split('-').filter(is_a_word).collect::<Vec<&str>>().join("-")
}

/// What follows a gate's name in its comment.
pub(super) fn meaning(family: &str) -> Option<String> {
    let counted = |stem: &str| COUNTS.iter().find(|(name, _)| *name == stem).map(|(_, what)| what);
    let now = family.strip_suffix("-now").and_then(counted).map(|what| format!("counts {what}, as things stand."));
    let change = family.strip_suffix("-change").and_then(counted);
    let change = change.map(|what| format!("is what writing one cell would add to the count of {what}."));
    now.or(change).or_else(|| MEANINGS.iter().find(|(name, _)| *name == family).map(|(_, meaning)| (*meaning).into()))
}

/// What the computer counts before and after each move.
const COUNTS: [(&str, &str); 4] = [
    ("captures", "the other side's captures"),
    ("made", "the patterns that end the game"),
    ("moves", "a side's steps and jumps"),
    ("threats", "the other side's winning moves"),
];

const MEANINGS: &[(&str, &str)] = &[
    // Any block.
    ("part", "is a piece of a longer calculation below. CSS promises only 32 terms in one."),
    ("same", "is a calculation that several gates below have in common."),
    ("at", "is the cell of the move, counted from the top left."),
    ("state", "says what follows this ply: a turn or a verdict."),
    ("score", "is how much the computer likes one move, or 0 if it cannot be made."),
    ("floor", "lies just under the scores that are near enough to the best to be played."),
    ("chance", "is this ply's luck, which chooses among them."),
    ("best", "is the best move, packed into one number."),
    ("runner-up", "is one less than the best score, so that only the best stands above it."),
    ("seen-own", "is 1 where the computer sees a piece of its own."),
    ("seen-foe", "is 1 where it sees one of the other side."),
    ("seen-empty", "is 1 where it sees an empty cell."),
    ("seen-king", "is 1 where it sees a king."),
    ("seen-group", "is the label of the group that it sees on a cell."),
    ("seen-movable", "is 1 where it sees a piece that may move."),
    ("seen-open", "is 1 where it sees an open cell."),
    // Looking ahead.
    ("top", "is the best score of one group of the moves, or of them all."),
    ("key", "is the noise of a group's chosen move, followed by its cell."),
    ("offer", "is the move that has it, packed into one number."),
    ("order", "is that score, but that noise orders the groups which are near the best."),
    ("place", "counts the groups that come before one."),
    ("sound", "counts the groups with a move of the best tier."),
    ("is-wanted", "is 1 for the group whose place is the --branch."),
    ("strongest", "is the greatest threat that a side's next mark could make."),
    ("value", "is what the position is worth to the side to move, or what the board shows on a cell."),
    ("loss", "is how bad the end of a line is for the computer, or 0 on the way there."),
    // Lines.
    ("window", "sums the cells of one possible line. An o counts 1, and an x 32."),
    ("worth", "is a power that grows with a side's marks in a window, or 0 if the other side is in it."),
    ("row", "counts a side's pieces on one line, or is 0 if the other side is on it."),
    ("rows", "adds up what the lines through one cell are worth to a side."),
    ("threat", "is what a mark of one side would threaten along this track: its strength, then its merit."),
    ("line", "numbers the window in which this ply made a line, or is 0."),
    ("win", "names the line that this ply made, and is positive only if it made one."),
    ("made", "is 1 if one line is complete."),
    ("attack", "adds up a cell's threats for the side to move."),
    ("defence", "adds up a cell's threats for the other side."),
    ("empty", "is 1 if nothing stands on a cell."),
    ("open", "is 1 if a piece may be placed on a cell."),
    ("danger", "doubles with each x in a window that no o has entered."),
    ("all-danger", "is their sum. While o keeps it low enough, x can never win."),
    ("wins", "is 1 if a mark of one side on a cell would make a line."),
    ("clear", "is 1 if nothing is in the way: no piece on a straight, or no win of the other side lower in a column."),
    ("kinds", "says in base 8 what a new winning cell there would be: playable, on an odd or even rank, or stacked."),
    ("pair", "is 1 if a window lacks just two marks."),
    ("gained", "adds up the kinds of the two empty cells of such a window."),
    ("gains", "counts, a digit for each kind, the winning cells that a mark on a cell would make."),
    ("column", "picks one of those values for the cell that a column would fill, or for the one above."),
    ("interest", "is one of those values for the side to move, or for the other side."),
    ("landing", "is the cell that a disc dropped in a column would fill."),
    ("weight", "is what one feature counts, which depends on whether this side moved first."),
    ("is-first", "is 1 if the side to move made the first move of the game."),
    // Plans and books.
    ("digit", "is what the plan's diagram shows on a column's playable cell."),
    ("planned", "is the plan's reply: a win, a block, the turn's column, or the lowest digit to show just once."),
    ("is-known", "is 1 if the book has a reply."),
    ("choice", "is the reply of the first layer that has one."),
    ("recalled", "is the reply of the entry whose keys all match, plus 1."),
    // Pieces and their moves.
    ("has", "is 1 if a cell holds a piece of that side."),
    ("king", "is 1 if a cell holds a king."),
    ("can", "is 1 if the piece on a cell has a move, and 2 if that move is forced."),
    ("may", "is the same for a new piece on a cell."),
    ("most", "is the greatest of those."),
    ("movable", "is 1 if the piece on a cell may move now."),
    ("lifted", "is 1 for the piece that the person has chosen."),
    ("aim", "is the --action that would take the lifted piece to a cell, or 0."),
    ("arriving", "is the piece that would stand on a cell if the move ended there."),
    ("lit", "is 1 for a piece that ended the game."),
    ("attacked", "is 1 if the other side could take the piece on a cell."),
    ("friends", "counts the mover's pieces round a cell."),
    ("foes", "counts the other side's pieces round a cell."),
    ("gaps", "counts the empty cells round a cell."),
    ("lead", "is 1 if the mover has more pieces, and -1 if it has fewer."),
    ("enemy-places", "adds up the rows of the other side's pieces, or their columns."),
    (
        "pull",
        "is that lead if the other side's pieces lie, on average, beyond a line of the board, and else its opposite.",
    ),
    // Repetition.
    ("now", "is a part of the position, packed into one number."),
    ("seen", "is a part of an earlier position, or -1."),
    ("stood", "counts the earlier positions of one block that equal this one."),
    // Flips.
    ("run", "is high at an own piece along a ray, 1 more for each enemy before it, and low if a gap comes first."),
    ("gain", "counts the pieces that a piece placed on a cell would flip."),
    ("closed", "is 1 if only enemies lie between a place on a ray and an own piece."),
    ("flips", "is 1 if the enemy at a place on a ray is bracketed."),
    ("turned", "is the piece at that place afterwards."),
    ("closes", "is 1 if a run towards a corner ends at a piece of the other side."),
    ("along-the-edge", "counts the pieces beside a cell of the edge: 3 for each of the mover's, and 1 for an enemy."),
    ("is-late", "is 1 once three quarters of the board is full."),
    // Connections.
    ("group", "labels the group of the piece on a cell, with a flag for each edge that it touches."),
    ("flood", "is 1 if a chain of the side's pieces leads from its first edge to a cell."),
    ("edge", "is 1 if the piece on a cell is joined to one of its side's edges."),
    ("joins", "is 1 if a piece on a cell would join both its side's edges."),
    ("joining", "counts the other side's moves that would join its edges."),
    ("cost", "is what a cell adds to a side's chain: 0 if it is its own, 1 if it is empty, and much if it is not."),
    ("straight", "is the cost of the best chain from an edge to a cell, entering it from the rank before."),
    ("distance", "is the same, with one step sideways allowed."),
    ("least", "is the cost of the best chain from edge to edge."),
    ("slack", "is how much more the best chain through a cell costs."),
    // Loops.
    ("passable", "is 1 if the lifted piece could slide over a point."),
    ("leaves", "is the --action of the lifted piece if it stands on a straight with a clear way to the end."),
    ("enters", "is the same, if the piece can come round onto a straight."),
    ("slide", "is the --action by which the lifted piece reaches a point through an arc, or 0."),
    ("first", "is the first piece along a straight, or 0."),
    ("comes-round", "is 1 if a piece on a crossing has a clear loop back to it."),
    ("borne", "is 1 if an enemy bears on a point from one direction along a ring."),
    ("endangered", "is 1 if an enemy bears on a point from any."),
    ("prey", "numbers an enemy's point, plus 256 if no other enemy guards it."),
    ("ahead", "is the first enemy ahead of a piece along a ring."),
    ("victim", "is the same, if an arc comes first, so that it can be taken."),
    ("uncovered", "is that enemy, if another could follow the piece along the ring."),
    ("screens", "is 1 if a piece is all that keeps an enemy on its ring from a friend."),
    // Named pieces.
    ("piece", "is the code of the piece on a cell, or 0."),
    ("own", "is 1 where the side to move has a piece."),
    ("foe", "is 1 where the other side has one."),
    ("vacant", "is 1 on an empty cell."),
    ("passable", "is 1 where an attack passes: on an empty cell, and through the royal piece that it checks."),
    ("its-value", "is the value of the piece on a cell."),
    ("its-worth", "is the same with what its place adds, and below 0 for the other side."),
    ("its-tally", "is what the piece adds to the counts that tell whether enough is left to win."),
    ("its-fence", "is one more than the cell of a piece that attacks along whole rows and columns."),
    ("its-royal", "is 1 for the royal piece of the side to move."),
    ("ray", "is the weight of the first piece along one heading from a cell, if that slides back."),
    ("attackers", "is the sum of the weights of a cell's attackers. The other side's count in larger units."),
    ("support", "is the same for the side to move alone."),
    ("entry", "is 1 where a piece may end its move: on no friend, and answering every check."),
    ("refuge", "is 1 where the royal piece may."),
    ("lure", "is what a move to a cell takes, plus some luck."),
    ("cheapest", "is the value of the cheapest enemy that attacks a cell."),
    ("calm", "is more than any value if no enemy attacks a cell, and otherwise 0."),
    ("peril", "is what the piece on a cell stands to lose there."),
    ("leaving", "is what a move gains by leaving a cell, times the cells."),
    ("can-go", "is 1 if the piece on a cell has a move, as the side to move sees the board."),
    ("asked", "is 1 on the cell of the piece whose reach is wanted."),
    ("bare", "is 1 on a cell that is empty before the move."),
    ("seen-aim", "is the --aim of a cell as the side to move sees the board."),
    ("made-special", "is 1 if the move is one of those that depend on earlier moves."),
    ("span", "is the room or the distance along one row or column."),
    // The panel of `--explain`.
    ("best-to", "is the computer's best score for a move to a cell."),
    ("level", "is the best score below the level before."),
    ("answered", "is the place of the first layer of the policy that has an answer."),
    ("spot", "is what the heat map shows on a cell."),
    ("outlook", "is what one move leads to with perfect play: 1 a loss, 2 a draw and 3 a win."),
];
