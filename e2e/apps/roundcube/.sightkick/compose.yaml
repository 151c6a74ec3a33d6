tools:
  - name: send_message
    description: Write a message and send it.
    params:
      - { name: to, required: true }
      - { name: subject, required: true }
      - { name: text, required: true }
    steps:
      - goto: { url: '/?_task=mail&_action=compose' }
      - fill: { query: To, value: '{{to}}' }
      - fill: { query: Subject, value: '{{subject}}' }
      - fill: { query: Text, value: '{{text}}' }
      - click: { query: Send }
      - wait_for: { query: 'Confirmation[text*="sent"]' }
    fail_on: { query: Problem }

  - name: save_draft
    description: Keep the message that is being written in Drafts.
    ensure_view: Compose
    steps:
      - click: { query: SaveDraft }
      - wait_for: { query: 'Confirmation[text*="saved"]' }
    fail_on: { query: Problem }

  - name: reply
    description: Reply to a listed message.
    params:
      - { name: subject, required: true }
      - { name: text, required: true }
    steps:
      - click: { query: 'Message[subject="{{subject}}"]' }
      - click: { query: Reply }
      - fill: { query: Text, value: '{{text}}' }
      - click: { query: Send }
      - wait_for: { query: 'Confirmation[text*="sent"]' }
    fail_on: { query: Problem }
