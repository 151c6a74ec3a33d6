version: 1
name: roundcube
tools:
  - name: sign_in
    description: Sign in to the mailbox.
    ensure_view: SignIn
    params:
      - { name: username, required: true }
      - { name: password, required: true }
    steps:
      - fill: { query: Username, value: '{{username}}' }
      - fill: { query: Password, value: '{{password}}' }
      - click: { query: Login }
      - wait_for: { view: Mailbox }
    fail_on: { query: Problem }

  - name: sign_out
    description: Sign out.
    steps:
      - click: { query: Logout }
      - wait_for: { query: Login }
