tools:
  - name: open_address_book
    description: Open the address book.
    effect: read
    steps:
      - goto: { url: '/?_task=addressbook' }
      - wait_for: { query: Contact }

  - name: list_everyone
    description: List everyone in the address book.
    ensure_view: Contacts
    returns:
      list: { rows: Contact, more: { click: NextPage }, fields: { name: name } }
