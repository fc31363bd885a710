"""The one scoring model. A reading's cost is a negative log odds: 2 more makes it seven times less likely."""

# What speaks for a place.

#: A line that the file has once, if it is long enough to be no coincidence.
EXACT = 6.0
#: Per e-fold of the times that the file repeats the line.
REPEATED = 0.9
#: The header of a member that the file has, however much of it changed.
IDENTITY = 6.0
#: The closer of a block whose header the snippet showed.
CLOSER = 1.5
#: An old statement is taken for the earlier version of a new one from this likeness up, and gains in proportion.
ALIKE = 0.46
LIKENESS = 10.0
#: The hunk stays in the block whose header the snippet showed.
IN_BLOCK = 3.0
#: The hunk lies in a member that the prose names.
NAMED = 3.0
#: No marker stands between the hunk and an end of the file, and it reaches that end.
FILE_EDGE = 2.5

# What speaks against it.

#: Old lines go, and per e-fold of those that nothing new resembles.
REMOVAL = 0.5
LOSS = 1.0
#: At an open edge, the outermost line that goes resembles nothing new.
OPEN_LOSS = 4.0
#: Between two anchors, the file leaves a block and the snippet does not.
LEAVES_BLOCK = 3.0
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
#: A hunk leaves brackets open, and no later one closes them.
UNBALANCED = 2.0
NEVER_BALANCED = 9.0
#: A hunk stands above the one before it, or shares lines with another.
OUT_OF_ORDER = 5.0
OVERLAP = 12.0
#: Per e-fold of the lines behind a marker.
DISTANCE = 0.3
#: A name loses its definition and is still used, or loses its last use and is still defined.
DANGLING = 5.0
ORPHAN = 1.5
#: The result no longer parses.
BROKEN = 8.0

# How sure the best reading must be.

#: Its lead over every other result, to be written at all and to be certain.
MARGIN = 0.8
CERTAIN = 2.5
#: The prose only speaks of adding, and an open edge removes.
ONLY_ADDS = 1.5
#: A marker stands for no lines at all.
EMPTY_MARKER = 1.0
#: A function that is shown from its header to what looks like its end keeps more of its old body.
PART = 8.0
#: An old statement lives on in a new function that the new lines call.
EXTRACTED = 2.5
#: How much a line of no words would tell. Four words tell all.
SHORT = 0.4
#: What is left of a gain inside a block whose header is new: it may be a copy of its neighbour.
SHELTERED = 0.4
#: An open edge replaces old lines at all.
OPEN = 0.0
#: Per line that goes unexplained.
BULK = 0.03
#: The words of an old line of text are among those of the new ones.
REWRAPPED = 4.0
#: The same in a snippet that marks its other gaps.
LEAVES_BLOCK_LAZY = 8.0
#: A hunk that resembles old lines belongs at none of them.
NOWHERE = 1.75
#: A line with no words, which is everywhere.
BARE = 0.5
#: A new comment is like the start of the old one, and replaces all of it.
WHOLE_COMMENT = 1.5
#: Per line that goes unexplained where no context line stands beyond it.
SOFT_LOSS = 0.6
#: The support of a line that is as like the old one as that is like its neighbours.
SERIES = 0.38
#: What is left of a likeness if the lines set other names, and if the new one is elsewhere in the file.
KNOWN = 3.0
#: From this support up, a line is a candidate for a hunk that has no other anchor.
FAINT = 0.3
#: What is left of a likeness between lines of different depths.
OTHER_DEPTH = 0.75
#: An open edge replaces what the marker beside it names.
MARKED = 4.0
#: A changed sentence keeps fewer of its words than a changed statement.
#: How fast a line's gain falls with the times that the file has it: new code copies what is common.
COMMON = 0.5
#: The words say that a member goes.
STATED = 3.0
#: What is left of the likeness of two whole blocks with different headers: siblings are often that alike.
#: The first or last line of a hunk is in the file close by, and does not anchor.
LOOSE_END = 2.6
#: New code comes between an old comment and the line that it describes.
USURPS = 3.5
#: The support of the only old line that starts as the new one does.
#: How much more alike the two must be if the words only speak of adding.
ADDING = 0.08
#: A line that the file has once would be there twice, close together.
TWICE = 1.5
#: Between a marker and a closer, new lines are appended far more often than they replace the last old ones.
APPENDS = 2.5
