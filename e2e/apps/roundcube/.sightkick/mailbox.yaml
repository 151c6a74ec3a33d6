x-messages: &messages
  list:
    rows: Message
    fields: { subject: subject, from: from }

tools:
  - name: open_inbox
    description: Open the inbox and list its messages, newest first.
    steps:
      - goto: { url: '/?_task=mail&_mbox=INBOX' }
    # Signed out, the same address answers 200 with the sign-in form.
    fail_on: { query: Login }
    returns: *messages

  - name: open_folder
    description: Switch to a folder and list its messages.
    ensure_view: Mailbox
    params:
      - { name: name, required: true }
    steps:
      - click: { query: 'Folder[name="{{name}}"] FolderLink' }
      - wait_for: { query: 'Folder[name="{{name}}"][open=true]' }
    returns: *messages

  - name: search_mail
    description: Search the open folder by subject and sender.
    ensure_view: Mailbox
    params:
      - { name: text, required: true }
    steps:
      - fill: { query: Search, value: '{{text}}' }
      - keypress: { key: Enter }
      - wait_for: { query: SearchOutcome }
    returns: *messages

  - name: read_message
    description: Show a listed message in the preview, and read it.
    ensure_view: Mailbox
    params:
      - { name: subject, required: true }
    steps:
      - click: { query: 'Message[subject="{{subject}}"]' }
      - wait_for: { query: Body }
    returns:
      value: { query: Body, property: text }

  - name: delete_message
    description: Move a listed message to the trash.
    ensure_view: Mailbox
    params:
      - { name: subject, required: true }
    steps:
      - click: { query: 'Message[subject="{{subject}}"]' }
      - click: { query: Delete }
      - wait_for: { query: 'Message[subject="{{subject}}"]', state: gone }
    fail_on: { query: Problem }

  - name: flag_listed_messages
    description: Flag every listed message.
    ensure_view: Mailbox
    steps:
      - click: { query: Select }
      - click: { query: SelectAll }
      - click: { query: Mark }
      - click: { query: AsFlagged }
      - wait_for: { query: 'Message[flagged=false]', state: gone }
    fail_on: { query: Problem }
