"""The built-in checks. `use: host.win` in a rubric names the check `win` of the module `host`."""
