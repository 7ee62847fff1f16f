### Accounts and their administration.

admin-title = サイト管理
admin-tab-people = ユーザー
admin-tab-invitations = 登録と招待
admin-tab-audit = 監査ログ
admin-tab-workers = ワーカー
