"""Clocks, files, streams, threads, processes and signals.

Other packages may read files and ask about paths. For a thread, a process, a signal, a socket or
the web browser they come here, so that a platform without those needs changes here alone.
"""
