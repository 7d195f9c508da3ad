"""The first line of all that we send. It shows where our text begins when a client quotes it without ">"."""

MARKER = "== pbem: write your reply above this line =="
