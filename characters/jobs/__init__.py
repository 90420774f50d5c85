"""Slow work, done outside the threads that answer.

A view calls `operations.jobs.start_job` and redirects to the job's page. A route that programs
call answers with `waiting.finished(job)` instead. A worker takes the job and calls the `Handler`
that `handlers.py` names for its kind. `party_pdfs.py` is the shortest example.

A handler gets a `Run`. It asks `access` again what `run.job.user` may do, as time has passed.
It returns an `Outcome`, or raises `BadInput` to fail, or `TryLater`. Its worker may be killed at
any moment, and the job is then tried again. So a handler that writes calls `run.finish` inside its
last transaction, and records with `run.note` whatever its `tidy` must take back before that.

A finished download belongs to whoever asked for it, as it would if they had saved it at once.
"""
