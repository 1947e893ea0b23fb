format: 1
allowed:
  - line: There is no such file.
    why: The messages of errors are the student's own.
