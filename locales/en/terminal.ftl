# The command line, the files that it writes, an author's preview, and the API's reference.

## A report

terminal-status-ran = ran
terminal-status-passed = passed
terminal-status-failed = failed
terminal-status-compile-error = compile-error
terminal-status-crashed = crashed
terminal-status-over-limit = over-limit
terminal-status-unsupported = unsupported
terminal-status-platform-error = platform-error
terminal-exit-code = { $status }, exit code { $code }
terminal-time-gpu = { $status }: { $time } { $source } on { $device }
terminal-time-emulator = { $status }: { $time } { $source } by the emulator for { $device }
terminal-median = { $summary } (median of { $count }, spread { $spread })
terminal-measured = measured
terminal-modelled = modelled
terminal-stdout = Output:
terminal-stderr = Standard error:
terminal-timeline = Timeline ({ $source }):
terminal-more = and { $count } more
terminal-line = line { $line }
terminal-stream = stream { $stream }
terminal-kernel = kernel { $name }
terminal-memory-pinned = pinned
terminal-memory-pageable = pageable
terminal-memory-managed = managed
terminal-host-to-device = host-to-device
terminal-device-to-host = device-to-host
terminal-device-to-device = device-to-device
terminal-host-to-host = host-to-host
terminal-pass = pass
terminal-fail = FAIL
terminal-see-also = see also { $place }
terminal-explained = explained in: { $title } ({ $url })
terminal-breakdown = Where the time went ({ $source }):
terminal-uploads = uploads
terminal-kernels = kernels
terminal-downloads = downloads
terminal-other-copies = other copies
terminal-allocation = allocation
terminal-idle = GPU idle
terminal-near-link = { $achieved } GB/s, { $share }% of the link's { $peak } GB/s
terminal-near-memory = { $achieved } GB/s, { $share }% of device memory's { $peak } GB/s
terminal-near-arithmetic = { $achieved } Gop/s, { $share }% of the peak of { $peak } Gop/s
terminal-what-if = What if (modelled; { $time } unchanged):
terminal-gain = { $gain }x as fast
terminal-gain-with-pinning = { $gain }x as fast, counting { $time } to pin
terminal-gain-after-pinning = { $gain }x as fast, after { $time } to pin, once
terminal-change-pinned = pinned memory
terminal-change-batched = batched copies
terminal-change-streams = { $count ->
    [one] 1 stream
   *[other] { $count } streams
}
terminal-change-speed = kernels { $factor }x as fast
terminal-change-engines = { $count ->
    [one] 1 copy engine
   *[other] { $count } copy engines
}
terminal-inside = Inside the kernels:
terminal-inside-smaller = Inside the kernels (counted at the exercise's smaller sizes):
terminal-sampled = { $figure } (sampled)
terminal-reads = reads
terminal-writes = writes
terminal-atomics = atomics
terminal-sectors = { $accesses } take { $taken } sectors per request, where { $ideal } would do
terminal-conflicts = { $accesses } of shared memory have { $ways }-way bank conflicts
terminal-divergence = { $percent }% of branches diverge

## Files and servers

terminal-cannot-read = cannot read { $path }
terminal-cannot-write = cannot write { $path }
terminal-no-home = there is no home folder: set XDG_CONFIG_HOME, or use ACADEMY_SERVER_URL and ACADEMY_TOKEN
terminal-bad-credentials-file = cannot read { $path }; remove it, and run `academy login`
terminal-bad-state-file = cannot read { $path }; remove it, and pull the exercise again, which keeps your files
terminal-unreachable = cannot reach { $url }: { $cause }
terminal-retrying = Trying again: { $cause }
terminal-bad-answer = { $url } did not answer as this version of CUDA Academy would: { $cause }
terminal-redirected = { $url } redirects to { $to }; if that is your server, run `academy login` with its address
terminal-no-events = the run's events did not arrive

## Signing in

terminal-never-signed-in = no server is known yet: run `academy login URL`
terminal-not-signed-in = you are not signed in to { $url }: run `academy login { $url }`
terminal-bad-token = { $url } does not accept this token, which may have been revoked: run `academy login { $url }`
terminal-not-a-token = this is not a token, which is one word that starts with aca_
terminal-token-needs-url = ACADEMY_TOKEN is set, so name its server with ACADEMY_SERVER_URL or --url
terminal-unencrypted = warning: { $url } is not encrypted, so others on the network can read your password and token
terminal-ask-email = Email address (or nothing, to use a token):
terminal-ask-password = Password:
terminal-ask-token = Token, from { $url }/account:
terminal-no-secret = no password or token was given: type it when asked, or send it to standard input
terminal-signed-in = Signed in to { $url } as { $email }. The token is in { $path }
terminal-signed-out = Signed out of { $url }, and the token is revoked.
terminal-token-forgotten = Signed out of { $url }. The token still works until you revoke it at { $url }/account
terminal-not-revoked = warning: the old token could not be revoked ({ $cause }); do so at { $url }/account

## Pulling

terminal-name-a-course = name a course to pull: { $known }
terminal-no-such-course = you have no course `{ $id }` on this server; you have: { $known }
terminal-no-such-exercise = no exercise `{ $id }` is open to you in this course; these are: { $known }
terminal-no-exercises = no exercise of `{ $id }` is open to you; they may be for a class, or not released yet
terminal-pulled-starter = { $path }: new, with the starter
terminal-pulled-draft = { $path }: new, with your draft
terminal-file-unchanged = { $path }: up to date
terminal-file-created = { $path }: new
terminal-file-updated = { $path }: updated from the server
terminal-file-kept = { $path }: kept, with your edits
terminal-file-conflict = { $path }: kept, with your edits. The server has other text, which is now in { $copy }
terminal-file-replaced = { $path }: replaced. Your text is now in { $copy }
terminal-pulled-next =
    In an exercise's folder, read task.md, edit answer.cu, and run `academy submit`.
    On a GPU of your own, ./run.sh builds and runs it with:
    { "  " }{ $nvcc }
terminal-script-comment = Builds answer.cu with its harness, and runs it on this machine's GPU. Arguments go to nvcc.
terminal-task-running = Running it
terminal-task-submit = `academy submit --run-only` runs every check at the cost of no attempt, and `academy submit` hands your answer in. The hints are on [the exercise's page]({ $page }).
terminal-task-harness = On a GPU of your own, `./run.sh` builds `{ $answer }` with `{ $harness }`, checks the output and prints the time:
terminal-task-harness-unchecked = On a GPU of your own, `./run.sh` builds `{ $answer }` with `{ $harness }` and prints the time. Only the server can check the output of this exercise.

## Submitting

terminal-which-exercise = this is not a pulled exercise: run `academy pull COURSE` and go to an exercise's folder, or give a file and --exercise COURSE/ID
terminal-submitted = Submitted { $file } as run { $id }
terminal-sent = Sent { $file } as run { $id }
terminal-not-submitted = That was only a run. `academy submit` hands it in.
terminal-draft-conflict = Your draft on the server was changed elsewhere, and is left as it is. `academy pull` fetches a copy.
terminal-draft-not-saved = Your draft on the server was not updated: { $cause }
terminal-may-still-publish = The server carries on with the checks, and may still publish the course. Its page in the studio shows how that ends.
terminal-no-workers = Waiting: no worker is online. The job keeps its place.
terminal-queued = { $position ->
    [1] Waiting: next in the queue
   *[other] Waiting: number { $position } in the queue
}
terminal-compiling = Compiling
terminal-running = Running
terminal-inspecting = The verdict is `{ $status }`. Inspecting the kernels
terminal-way-back =
    The run goes on at the server.
    { "  " }To see its result:  academy status --run { $id }
    { "  " }To withdraw it:     academy cancel { $id }
terminal-no-such-run = you have no run { $id } on this server
terminal-was-cancelled = The run was cancelled, and cost no attempt.
terminal-later-report = The server is of a later release. Upgrade `academy` to see the whole report, or use `--json`.
terminal-no-report = This run has no report to show.

## Progress

terminal-account = { $email } on { $url }
terminal-course = { $title } ({ $id }): { $percent }% done
terminal-steps = steps { $done }/{ $total }
terminal-questions = quiz { $done }/{ $total }
terminal-state-new = new
terminal-state-started = started
terminal-state-given-up = given up
terminal-state-solved = solved
terminal-attempts-left = { $count ->
    [0] no attempts left
    [one] 1 attempt left
   *[other] { $count } attempts left
}

## Publishing

terminal-sending = Sending { $count } files to { $url }
terminal-files-refused = Not published. Faults in the files: { $count }
terminal-not-an-instructor = only instructors and administrators can publish: ask an administrator of the server for that role
terminal-unconfirmed =
    not published yet, because:
    { "  " }{ $warnings }
    If you mean that, run the command again with --yes.
terminal-is-private = The course is private to its authors and classes. `--access public` opens it to all.

## An author's preview

terminal-preview = Preview
terminal-preview-sound = The files have no faults. This page reloads when you save one.
terminal-preview-faults = { $count ->
    [one] 1 fault
   *[other] { $count } faults
}
terminal-preview-earlier = Below is the last version that had none.
terminal-preview-none = The course appears as soon as its files have none.
terminal-preview-warnings = { $count ->
    [one] 1 warning
   *[other] { $count } warnings
}
terminal-preview-stopped = The preview has stopped. Start it again to see your changes.

## The API's reference

terminal-api = API reference
terminal-api-lead = Run code, follow its results and read your progress from a program of your own.
terminal-api-contents = Contents
terminal-api-start = Getting started
terminal-api-token = A program sends a token, which acts as you. Make one on your account page:
terminal-api-conventions = Bodies are JSON in UTF-8, and an unknown field is refused. Times are RFC 3339. In the examples, set each shell variable and replace each word in capitals.
terminal-api-refusals = Any request can be refused, with a status of 400 or more, a code for programs and a message for people:
terminal-api-generated = This page is made from the OpenAPI document, from which tools can generate a client:
terminal-api-schemas = Schemas
terminal-api-request = Request
terminal-api-answers = Answer
terminal-api-upload = The body is a file of type { $type }.
terminal-api-empty = No body
terminal-api-optional = optional
terminal-api-in-path = path
terminal-api-in-query = query
terminal-api-in-header = header
terminal-api-in-body = body
terminal-api-copy = Copy
terminal-api-copied = Copied
terminal-api-selected = Selected
