"""The one scoring model. A reading's cost is a negative log odds: 2 more makes it seven times less likely.

A support is from 0 to 1, and tells how surely a new line is an old one, or its new version.
"""

# What speaks for a place.

#: A line that the file has once, if it is long enough to be no coincidence.
EXACT = 6.0
#: The power by which that gain falls with the times that the file has the line: new code copies what is common.
COMMON = 0.5
#: The share of it that a line of no words would get. Four words get all.
SHORT = 0.4
PER_WORD = 0.15
#: The share of it that is left for an equal line that does not anchor, since it could have.
UNANCHORED = 0.25
#: A line such as `});`, which is everywhere.
BARE = 0.5
#: The header of a member that the file has, however much of it changed, and the loss per e-fold of its namesakes.
IDENTITY = 6.0
REPEATED = 0.9
#: The share of a gain that is left inside a block whose header is new: it may be a copy of its neighbour.
SHELTERED = 0.4
#: The closer of a block whose header the snippet showed.
CLOSER = 1.5
#: The hunk stays in the block whose header the snippet showed.
IN_BLOCK = 3.0
#: The hunk lies in a member that the words name, and how many times that counts at most for nested members.
NAMED = 3.0
MOST_NAMED = 1.5
#: No marker stands between the hunk and an end of the file, and it reaches that end.
FILE_EDGE = 2.5

# Whether a new statement is the new version of an old one. `pairs` has the fitted part.

#: The support at even odds, and the log odds per unit of support.
ALIKE = 0.46
LIKENESS = 10.0
#: How much more support it takes if the words only speak of adding.
ADDING = 0.08
#: From this support up, a line is a candidate for a hunk that has no other anchor.
FAINT = 0.3
#: The support of a line that is only as like the old one as that is like its neighbours.
SERIES = 0.38
#: The support of an old statement whose name a new one takes over, or that a new function now holds.
SUCCEEDED = 0.85
#: The most support short of equality, as for a line that is commented out or in again, or only gains a comment.
NEARLY_EQUAL = 0.99
#: From this support up, an old line that goes is fully accounted for.
EXPLAINED = ALIKE + 0.2
#: The most support of an old sentence, and of an old statement, that is spread over several new lines.
SPREAD_TEXT = 0.85
SPREAD_CODE = 0.8
#: The share of a support that is left between lines of different depths.
OTHER_DEPTH = 0.75
#: The share that is left if a surer pair stands in the other order.
CROSSED = 0.6
#: The new line is elsewhere in the file.
KNOWN = 3.0
#: The two register different things, as two dependencies do.
OTHER_ENTRY = 3.0
#: The words only speak of adding, and the header of a short block lacks a word of the old one.
OTHER_BLOCK = 5.0

# What speaks for a removal.

#: The words say that a member goes.
STATED = 3.0
#: The words say to replace something, an old line has that word, and the edit has it nowhere.
SPOKEN = 1.5
#: An old statement lives on in a new function that the new lines call.
EXTRACTED = 2.5
#: The words of an old line of text are among those of the new ones.
REWRAPPED = 4.0
#: A new comment is like the start of the old one, and replaces all of it.
WHOLE_COMMENT = 1.5
#: A definition goes together with its last use.
ORPHAN = 1.5
#: A function is shown from its header to what looks like its end, and yet more of its old body would stay.
PART = 8.0
#: New code would come between an old comment and the line that it describes.
USURPS = 3.5

# What speaks against a removal.

#: Old lines go at all. Then per e-fold, and per line, of those that nothing new accounts for.
REMOVAL = 0.5
LOSS = 1.0
BULK = 0.03
#: Per such line where no context stands beyond it, and for how many lines at most.
SOFT_LOSS = 0.6
MOST_SOFT_LOSSES = 10
#: At an open edge, the outermost line that goes resembles nothing new.
OPEN_LOSS = 4.0
#: The first line that goes is deeper than the first new one, and so in a block that the hunk does not show.
INSIDE = 3.0
#: The words only speak of adding.
ONLY_ADDS = 1.5
#: Between a marker and a closer, new lines are appended far more often than they replace the last old ones.
APPENDS = 2.5
#: A marker stands for these lines by name, or the words give them as the place.
MARKED = 4.0
#: The marker above a hunk names old lines that lie below its first anchor.
MARKED_BELOW_ANCHOR = 1.5 * MARKED
#: A name loses its definition and is still used.
DANGLING = 5.0

# What speaks against a place.

#: Between two anchors, the file leaves a block and the snippet does not. It weighs more if other gaps are marked.
LEAVES_BLOCK = 3.0
LEAVES_BLOCK_LAZY = 8.0
#: A block's closer is taken for that of a later block.
OTHER_CLOSER = 2.0
#: Anchors move to another indentation.
REINDENT = 1.2
#: The whole hunk does: one that starts at the margin, and any other.
DEDENTED = 1.5
MISINDENTED = 3.5
#: New and old lines meet as code never does.
SEAM = 8.0
#: Old lines below the hunk get another parent.
REPARENT = 5.0
#: The lines behind a marker move in or out a level.
WRAP = 3.0
#: The closers that end a hunk only frame it, and old lines that it does not show come before them.
FRAME = 4.0
#: The first or last line of a hunk is in the file close by, and does not anchor.
LOOSE_END = 2.6
#: A line that the file has once would be there twice, close together.
TWICE = 1.5
#: A block or an import would stand beside its own old version.
SAME_NAME = 3.0
#: A hunk leaves brackets open, and no later one closes them.
UNBALANCED = 2.0
NEVER_BALANCED = 9.0
#: A hunk stands above the one before it, or shares lines with another.
OUT_OF_ORDER = 5.0
OVERLAP = 12.0
#: The shares of these that are left between two snippets, or for the order across an unmarked gap.
FREE_ORDER = 0.3
FREE_OVERLAP = 0.4
#: Per e-fold of the lines behind a marker, and if it stands for none.
DISTANCE = 0.3
EMPTY_MARKER = 2.0
#: Loose statements belong at none of the lines that they resemble, and the share of that if the words only add.
NOWHERE = 1.75
NOWHERE_ADDING = 0.4
#: The cost of a place that is only a guess. Such a hunk is in doubt.
GUESS = 10.0
#: The result no longer parses.
BROKEN = 8.0
#: It has one more error in a file that the grammar already fails on.
MORE_BROKEN = 3.0

# How sure the best reading must be.

#: Its lead over every other result, to be written at all and to be certain.
MARGIN = 0.8
CERTAIN = 2.5
#: The lead that it needs where a wrong choice is common: one who adds a look-alike tends to show the old one too.
WIDE_MARGIN = 1.6
#: The gain of replacing all of a member's old decorators: enough to lead over keeping some of them.
ALL_DECORATORS = 2 * MARGIN
#: A rival that trails by this much is not offered, and one that trails by less than this is worth a second look.
REMOTE = 5.5
PLAUSIBLE = 4.0
