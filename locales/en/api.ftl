# Why a request was refused. An id is `api-` and the error's code, or names a field's fault.

api-bad-request = The request cannot be understood: { $cause }
api-sign-in-required = Sign in to do this, or send an API token.
api-bad-token = This token is unknown or has been revoked.
api-wrong-credentials = The email address or the password is wrong.
api-forbidden = Your account is not allowed to do this.
api-not-solved = The reference solution’s run opens once you have solved the exercise. Submit code that passes first.
api-cross-origin = This request came from another site, so it was refused. Open the page here and try again.
api-sign-up-closed = Sign-up is closed on this site. Ask its administrator for an account.
api-not-found = There is nothing by that name here.
api-method-not-allowed = This address does not take that kind of request.
api-slow-body = The request took too long to arrive. Check your connection and try again.
api-source-too-large = The source has { $size } bytes, and the limit is { $limit } ({ $bytes } bytes). Generate large data in code instead of pasting it in.
api-body-too-large = The request is larger than the limit of { $limit }. A source may have at most { $source }.
api-too-many-requests =
    Too many attempts. Try again in { $minutes ->
        [one] a minute
       *[other] { $minutes } minutes
    }.
api-too-many-jobs = You already have { $limit } runs waiting or under way, which is the limit. Try again when one has finished.
api-unavailable = The site is busy or restarting. Try again in a moment.
api-internal = Something went wrong on our side, not yours. Try again, and tell the site’s administrator if it keeps happening.
api-email-taken = An account with this email address already exists. Sign in instead.
api-setup-closed = This set-up link has been used or has expired. While there is no administrator, restarting the server prints a new one.
api-last-admin = This is the only administrator. Make someone else one first.
api-draft-conflict = This draft has been changed in another tab or on another device.
api-hint-order = Hints open in order. Open the earlier ones first.
api-idempotency-conflict = This Idempotency-Key was already used for a different request.
api-protocol-version = The worker speaks protocol { $theirs } and the server speaks { $ours }. Install the same release on both.
api-lease-lost = The lease on this job has ended, so this attempt no longer counts.
api-unknown-worker = The server does not know this worker. Say hello again.

api-bad-email = Enter an email address such as name@example.org.
api-bad-name = Enter a name of 1 to { $limit } characters, on one line.
api-short-password = Use a password of at least { $limit } characters.
api-long-password = Use a password of at most { $limit } characters.
api-wrong-password = That is not your current password.
api-too-many-tokens = You have { $limit } tokens, which is the limit. Revoke one first.
api-bad-exercise = Name the exercise as COURSE/ID.
api-submit-needs-exercise = Only an exercise can be submitted. Name one, or run the program without submitting it.
api-source-has-nul = The source contains a NUL character. If the file was saved as UTF-16, save it as UTF-8.
api-bad-key = An Idempotency-Key has 1 to { $limit } ASCII characters.
api-bad-limit = “limit” is a number from 1 to { $limit }.
api-no-report = Only a run of code that has finished can be replayed.
