version: 1
name: wordpress
tools:
  - name: sign_in
    description: Sign in to the site's admin.
    params:
      - { name: username, required: true }
      - { name: password, required: true }
    steps:
      - goto: { url: /wp-login.php }
      - fill: { query: Username, value: '{{username}}' }
      - fill: { query: Password, value: '{{password}}' }
      - click: { query: LogIn }
      - wait_for: { view: Dashboard }
    fail_on: { query: SignInError }

  - name: sign_out
    description: Sign out.
    steps:
      - goto: { url: '/wp-login.php?action=logout' }
      - click: { query: ConfirmSignOut }
      - wait_for: { query: SignedOut }
