### Accounts and their administration.

admin-title = Administration
admin-tab-people = People
admin-tab-invitations = Sign-up
admin-tab-audit = Audit log
admin-tab-workers = Workers

## Links

site-gate-title-invitation = You are invited
site-gate-lead-invitation = This link works once. It gives your account on this site the role:
site-gate-button-invitation = Sign up
site-gate-closed-invitation = This invitation has been used or withdrawn, or has expired. Ask whoever sent it for a new one.
site-gate-title-reset = Choose a new password
site-gate-lead-reset = This link works once. It signs you in here, and out on your other devices.
site-gate-button-reset = Save and sign in
site-gate-closed-reset = This link has been used or replaced, or has expired. Ask an administrator for a new one.
account-forgotten = Forgotten your password? An administrator of this site can give you a link to choose a new one.
account-accept = Accept the invitation
account-accept-as = You are signed in as { $name }. To use the invitation for a new account, sign out first.

## One's own account

account-shares = Shared runs
account-shares-text = Each link shows one run's code and report, and not who you are.
account-shares-none = You have shared nothing. “Share” under a run's verdict makes a link.
account-share = Run
account-data = Your data
account-data-text = Progress, answers, drafts, runs, grades and conversations, as one JSON file.
account-export = Download my data
account-export-first = Download my data first
account-delete = Delete my account…
account-delete-title = Delete your account
account-delete-lead = This deletes { $email } at once, and cannot be undone.
account-delete-work = Your progress, answers, drafts, runs, conversations, tokens and shared links are erased.
account-delete-grades = You leave the class “{ $name }”, and your grades there are erased.
account-delete-class = The class “{ $name }” has nobody else in it, and is deleted.
account-delete-course = You are the only author of the course “{ $name }”. It stays, and administrators look after it.
account-delete-log = Entries in the audit log stay, without your name or address.
account-delete-button = Delete my account for good
account-deleted = Your account and its data have been deleted.

## People

admin-people-only = Show
admin-people-all = Everyone
admin-people-range = Accounts { $count } of { $total }. Open one to reset its password or disable it.
admin-disabled = Disabled
admin-person-since = Signed up on { $day }
admin-person-log = In the audit log
admin-link-made = Copy this link now, and send it yourself. It will not be shown again.
admin-reset = Make a reset link
admin-reset-text = Whoever has the link can choose this account's password, once, within { $hours } hours. It replaces any earlier link. Be sure who is asking: addresses are not verified.
admin-access = Access
admin-disable = Disable this account
admin-disable-text = Disabling signs the account out everywhere, revokes its tokens and shared links, and cancels its unfinished runs. Its work and grades stay.
admin-enable = Enable this account
admin-enable-text = Nobody can sign in to this account. Once it is enabled its password works again; old tokens and shared links do not.

## Signing up

admin-sign-up = Who may sign up
admin-sign-up-open = Open
admin-sign-up-open-text = Anyone who reaches this site can create a learner's account.
admin-sign-up-closed = Invite-only
admin-sign-up-closed-text = A new account needs an invitation from this page, or a class's link.
admin-sign-up-close = Make it invite-only
admin-sign-up-reopen = Open it to anyone
admin-sign-up-fixed = The server runs with ACADEMY_SIGN_UP_OPEN=false, so it cannot be opened here.
admin-invitations = Invitations
admin-invitations-text = Each link works once, for { $days } days. Someone who has an account can use it to gain the role.
admin-invitations-full = There are { $limit } unused invitations, which is the limit. Withdraw some, or invite a whole class from its own page.
admin-invitation = Unused invitation
admin-invitation-email = Only for this email (optional)
admin-invitation-anyone = Anyone with the link
admin-invitation-ends = Expires
admin-invite = Make an invitation
admin-withdraw = Withdraw
admin-withdraw-number = Withdraw invitation { $number }

## The audit log

log-search = Person, class or course
log-kind = Kind
log-any = Any
log-from = From
log-to = To
log-filter = Filter
log-none = No entry matches.
log-bad-day = Write a day as year-month-day, such as 2026-01-31.
log-subject = Concerns:
log-class = Class:
log-course = Course:
log-operator = Command line
log-deleted = Deleted account
log-newest = Newest
log-older = Older

audit-account-role = Changed a role from { $from ->
        [admin] administrator
       *[other] { $from }
    } to { $to ->
        [admin] administrator
       *[other] { $to }
    }
audit-account-disabled = Disabled an account
audit-account-enabled = Enabled an account
audit-account-deleted = Deleted their own account
audit-learner-deleted = A learner deleted their account, and with it their grades
audit-reset-link-made = Made a link to reset a password
audit-reset-link-used = Chose a new password through a reset link
audit-password-set = Set an account's password
audit-token-made = Made an API token for an account
audit-site-set-up = Became administrator through the set-up link
audit-sign-up-opened = Opened sign-up to anyone
audit-sign-up-closed = Made sign-up invite-only
audit-site-invitation-made = Made invitation #{ $number }, for the role of { $role ->
        [admin] administrator
       *[other] { $role }
    }
audit-site-invitation-used = Used invitation #{ $number }, and has the role of { $role ->
        [admin] administrator
       *[other] { $role }
    }
audit-site-invitation-withdrawn = Withdrew invitation #{ $number }

## Refusals

api-signed-out = Your sign-in has ended. Sign in again to carry on.
api-other-account = Another account has signed in on this browser since this page was opened. Reload it.
api-account-disabled = This account is disabled. An administrator of this site can enable it.
api-link-closed = This link has been used or withdrawn, or has expired.
api-invited-elsewhere = This invitation is for another email address.
api-still-teaching = You are the only instructor of a class that has other members. Add another instructor to it, or delete it, first.
