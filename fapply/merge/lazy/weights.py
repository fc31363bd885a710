"""Every weight of the one scoring model. Each was set by hand, then fitted by `python -m benchmarks.fit`.

A cost is a negative log odds: 2 makes a reading seven times less likely.
"""

# The gain of a line of the snippet that the file has.

#: A line with no words, such as a closing brace, is everywhere.
EXACT_BARE = 0.28
#: Any other line, and each of its first few words.
EXACT = 3.22
EXACT_WORD = 0.04
#: Per e-fold of the times that the file repeats the line.
REPEATED = -0.66
#: The least that such a line gains.
EXACT_COMMON = 1.33
#: A definition's header identifies it.
HEADER = 3.66
#: A line in a new block that holds only old lines.
WRAPPED = 3.65
#: A line with no sign, among lines with one.
SIGNED_CONTEXT = 3.0
EXACT_COMMENT = 1.56
#: A match inside a definition that the file lacks: new functions copy lines of old ones.
COPIED = 0.28
#: What is left of a gain inside any other block whose header is new.
SHELTERED = 0.68

# The gain of a line of the snippet as the changed version of one in the file.

CHANGED = -7.26
CHANGED_COMMENT = 1.46
#: The shares of the old line's words that stay, and of the new line's that were there.
OLD_KEPT = 4.37
NEW_KNOWN = 2.58
#: The share of characters that the two have in common at their starts, and at their ends.
SAME_START = 2.83
SAME_END = 2.04
#: Per rare word that stays, and that is lost.
WORDS_SHARED = 0.61
WORDS_LOST = 0.06
#: Likeness beyond a half.
VERY_LIKE = -3.3
#: Something was only put into the line, or only taken out.
GROWN = 1.03
SHRUNK = 1.37
#: The two differ in white space and punctuation alone.
SAME_WORDS = 2.52
#: The likeness of the whole statements that the two lines start, and how far it exceeds that of the lines.
STATEMENT = 0.68
REFLOWED = 8.19
#: One opens or closes a block and the other does not.
OTHER_SHAPE = 0.65
#: Both lines are about the same name, by job.
SAME_JOB = {
    "type": 7.83,
    "function": 6.5,
    "declare": 2.66,
    "import": 4.04,
    "set": 3.74,
    "call": 1.81,
    "flow": 0.05,
    "tag": 0.86,
    "attribute": 0.62,
}
#: Both do the same job for different names, as siblings do.
OTHER_JOB = {
    "type": -3.52,
    "function": -3.67,
    "declare": -2.26,
    "import": -2.53,
    "set": -2.83,
    "call": 0.07,
    "flow": -0.93,
    "tag": -1.5,
    "attribute": -3.04,
}
UNLIKE_JOB = 0.31
UNLIKE_DEFINITION = -2.29
#: Two imports bring in the same name.
SAME_IMPORT = 3.02
#: The lines differ by a rename that the snippet makes elsewhere too.
RENAME = 1.67
#: The new line resembles the old line's neighbour just as well: it is one more of a series.
SERIES = -4.88
#: The snippet shows the old line elsewhere, so it is not the one being changed.
SHOWN = -1.69
#: The file has the new line elsewhere, so it is context.
KNOWN = -5.29

# The cost of what lies between two matches.

INSERT = -0.18
DELETE = -0.06
REPLACE = 1.96
#: By the number of old lines, and of those beyond the number of new ones.
DELETE_LINE = -0.03
DELETE_EXCESS = 1.73
DELETE_DEFINITION = 0.62
#: A remark or the prose announces the removal.
ANNOUNCED = -0.16
#: A remark speaks of a removal here, and nothing goes.
UNHEEDED = 3.0
#: Matched lines move to another indentation.
REINDENT = 0.27
#: Old lines end up under another header.
REPARENT = 2.29
#: The brackets of the new and the old lines differ, at this point of the hunk.
UNEVEN = -0.46
#: Only one side has a blank line here.
RESPACED = 0.42

# The cost of a hunk's edge, where new lines may replace old ones.

#: The hunk starts, or ends, with lines that match nothing.
HEAD_NEW = 1.3
TAIL_NEW = 2.4
#: The first or the last line is not matched, though the file has it once. Or a line of a new block of old lines.
EDGE_KNOWN = 4.94
WRAPPED_STAYS = 3.93
#: They replace old lines: per line with words, and per line with none.
EDGE = 2.57
EDGE_LINE = 0.78
EDGE_BARE = -0.13
#: Per line inside a statement that is replaced.
EDGE_NESTED = 0.62
#: Per word of the replaced lines that the new lines keep, and that they lose.
WORD_KEPT = -0.75
WORD_LOST = 0.34
#: A replaced line is about a name that a new one is about, defines one that none is, or is shown elsewhere.
EDGE_SAME_JOB = -0.93
EDGE_DEFINITION = 0.71
EDGE_OTHER_NAME = 0.43
EDGE_SHOWN = -0.26
#: Old lines below the hunk end up under another header, and under one of a new definition.
EDGE_REPARENT = 3.7
ADOPTED = 3.01
#: A new comment above a line replaces the comment that was there.
NEW_COMMENT = -1.44
#: A function is shown from its header with no marker inside, and yet some of its old body stays. By how the hunk ends.
PART_OF_FUNCTION = {"new": 2.66, "old": 0.82, "marker": 0.88}
#: And more so in a snippet with no markers.
PART_UNMARKED = 2.4
#: Or the rest of that body goes.
REST_OF_FUNCTION = 4.13
#: The seam between the hunk and the file is one that code does not have.
SEAM = {
    "indents": 6.17,
    "empty": 4.72,
    "dedents": 3.45,
    "closes": 3.59,
    "unreachable": 4.23,
    "stutter": 9.02,
    "comment": 6.53,
    "usurps": 2.33,
    "orphans": 3.36,
    "parts": 3.97,
    "comma": 5.31,
    "attribute": 4.0,
}
#: The lines behind the marker move in or out a level.
WRAP = 4.54
#: The marker is indented as they will be.
WRAP_MARKED = -2.83
#: The outermost match at an edge is indented otherwise than its old line.
EDGE_REINDENT = 1.25

# The cost of a hunk as a whole.

#: It stands at another indentation than in the snippet: one that starts at the margin, and any other.
OFFSET = {"margin": 2.19, "inner": 6.15}
#: It only adds whole statements, with context on both sides or on one. And per line of them that the file has
#: elsewhere, by where that line stands.
TIGHT = {"both": -2.43, "one": 1.45}
TIGHT_COPY = {"fresh": -1.81, "sheltered": -1.71, "bare": 0.0}
#: It changes nothing.
IDLE = 1.11
#: It lies in a definition that the prose names.
NAMED = -5.18
#: It has no anchor, and goes where the prose says, where the markers leave one place, or beside its like.
PLACE = {"told": -5.89, "pinned": 3.12, "import": 1.66, "like": 2.49}

# The cost from one hunk to the next.

#: Brackets are left open, until the next hunk and at the end.
UNBALANCED = -0.1
NEVER_BALANCED = 6.18
#: Hunks of one snippet, and separate fences, which are often in the order of the explanation.
OUT_OF_ORDER = 7.33
FENCES_OUT_OF_ORDER = 5.28
OVERLAP = 13.53
#: The two have different offsets, or the same one.
OTHER_OFFSET = 5.9
SAME_OFFSET = -1.64
#: A marker stands for no lines: between hunks, and at an end of the file.
EMPTY_MARKER = 3.37
EMPTY_END = 4.1
#: The hunk stays in the block whose header the snippet showed: with the marker inside it, and not.
IN_BLOCK = -2.9
IN_BLOCK_LOOSELY = 0.13
#: All that the marker stands for is indented at least as far as it is.
IN_MARKER = -2.51
#: A snippet has no marker above or below, and reaches that end of the file: one with markers, and one with none.
FILE_EDGE = {"lazy": -3.01, "plain": -1.76}
#: Per e-fold of the lines behind a marker.
DISTANCE = -0.62
#: Old lines that no marker stands for stay: in a snippet with no markers, in one with markers, in what looks like a
#: whole file.
SKIP = {"plain": 1.15, "lazy": 8.68, "whole": 4.31}
#: They are statements of a function.
SKIP_STATEMENTS = 2.73
#: The code beside the skip is shown unchanged, as context for a deletion would be, or is only a header or a closer.
SKIP_CONTEXT = 3.29
SKIP_FRAME = 0.29
#: Or those lines are deleted.
SKIP_DELETES = -1.48

# The cost of the result as a whole.

#: Another hunk has some of the same lines.
COLLIDES = 2.31
#: A name loses its definition and is still used.
DANGLING = 4.43
#: A name is defined twice in one block.
DUPLICATE = 5.47
