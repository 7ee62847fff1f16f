### Accounts and their administration.

admin-title = Administration
admin-tab-people = People
admin-tab-invitations = Sign-up
admin-tab-audit = Audit log
admin-tab-workers = Workers
