"""Reading: an answer in, one edit for each file out. Nothing here touches a file."""
