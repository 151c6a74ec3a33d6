x-subject: &subject { name: subject, required: true }
x-files: &files { name: files, type: file, list: true, required: true }

tools:
  - name: send_files
    description: Send a message with attachments.
    params: [{ name: to, required: true }, *subject, *files]
    steps:
      - goto: { url: '/?_task=mail&_action=compose' }
      - fill: { query: To, value: '{{to}}' }
      - fill: { query: Subject, value: '{{subject}}' }
      - fill: { query: Text, value: See the attachments. }
      - upload: { query: AttachButton, file: '{{files}}' }
      - wait_for: { query: Attachment }
      - click: { query: Send }
      - wait_for: { query: 'Confirmation[text*="sent"]' }
    fail_on: { query: Problem }

  - name: draft_with_files
    description: Begin a message by dropping files on it.
    params: [*subject, *files]
    steps:
      - goto: { url: '/?_task=mail&_action=compose' }
      - fill: { query: Subject, value: '{{subject}}' }
      - upload: { query: AttachmentZone, file: '{{files}}' }
      - wait_for: { query: Attachment }
    fail_on: { query: Problem }

  - name: open_message
    description: Open a listed message on a page of its own, and read it.
    ensure_view: Mailbox
    params: [*subject]
    steps:
      - click: { query: 'Message[subject="{{subject}}"]', count: 2 }
    returns:
      value: { query: OpenMessage, property: text }

  - name: move_messages
    description: Move a listed message, and any others, to a folder.
    ensure_view: Mailbox
    params: [*subject, { name: others, list: true }, { name: folder, required: true }]
    steps:
      - click: { query: 'Message[subject="{{subject}}"]' }
      - for_each:
          in: '{{others}}'
          as: other
          steps:
            - click: { query: 'Message[subject="{{other}}"]', keys: [ControlOrMeta] }
      - drag: { query: 'Message[subject="{{subject}}"]', to: 'Folder[name="{{folder}}"] FolderLink' }
    fail_on: { query: Problem }
