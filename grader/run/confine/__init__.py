"""What the kernel is told to forbid a worker. Like the worker, it imports only the standard library.

The kernel is called through ctypes, so that users need no libseccomp, and so that all rules can be prepared once,
before any fork.
"""
