tools:
  - name: add_contact
    description: Add someone to the address book.
    params:
      - { name: first_name, required: true }
      - { name: surname, required: true }
      - { name: email, required: true }
    steps:
      - goto: { url: '/?_task=addressbook' }
      - click: { query: Create }
      - fill: { query: FirstName, value: '{{first_name}}' }
      - fill: { query: Surname, value: '{{surname}}' }
      - fill: { query: Email, value: '{{email}}' }
      - click: { query: Save }
      - wait_for: { query: 'Contact[name="{{first_name}} {{surname}}"]' }
    fail_on: { query: Problem }

  - name: change_email
    description: Change a contact's email address.
    ensure_view: Contacts
    params:
      - { name: name, required: true }
      - { name: email, required: true }
    steps:
      - click: { query: 'Contact[name="{{name}}"]' }
      - click: { query: Edit }
      - fill: { query: Email, value: '{{email}}' }
      - click: { query: Save }
      - wait_for: { query: Confirmation }
    fail_on: { query: Problem }

  - name: delete_contact
    description: Delete a contact.
    ensure_view: Contacts
    params:
      - { name: name, required: true }
    steps:
      - click: { query: 'Contact[name="{{name}}"]' }
      - click: { query: Delete }
      - click: { query: ConfirmDelete }
      - wait_for: { query: 'Contact[name="{{name}}"]', state: gone }
    fail_on: { query: Problem }
