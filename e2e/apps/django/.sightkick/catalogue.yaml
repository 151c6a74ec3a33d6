version: 1
x-catalogue: &catalogue
  list:
    rows: Entry
    more: { click: NextPage }
    fields:
      code: code
      year: { property: year, type: number }

tools:
  - name: open_catalogue
    description: List every book.
    effect: read
    steps:
      - goto: { url: /admin/library/book/ }
    returns: *catalogue

  - name: read_catalogue
    description: List every book of the list that is on screen.
    ensure_view: Books
    returns: *catalogue

  - name: get_record
    description: Read a book with its genres and its copies.
    effect: read
    params:
      - { name: code, required: true }
    steps:
      - goto: { url: /admin/library/book/ }
      - click: { query: 'Entry[code="{{code}}"] EntryLink', more: { click: NextPage } }
      - wait_for: { view: BookForm }
    returns:
      object:
        title: { query: RecordTitle, property: value }
        year: { query: RecordYear, property: value, type: number }
        lendable: { query: RecordLendable, property: checked, type: boolean }
        genres: { rows: RecordGenre, fields: { name: text } }
        copies: { rows: RecordCopy, fields: { barcode: { query: CopyBarcode, property: value } } }
