version: 1
x-text: &text
  - { name: text, extract: text }
x-value: &value
  - { name: value, extract: { from: dom.state, path: value } }

components:
  - name: Entry
    selector: '#result_list tbody tr'
    properties:
      - { name: code, extract: .field-code }
      - { name: year, extract: .field-year }
    children:
      - { name: EntryLink, selector: th a }
  # The pager has only numbers.
  - { name: NextPage, selector: '.paginator li:has([aria-current]) + li a' }

  - { name: RecordTitle, selector: '#id_title', properties: *value }
  - { name: RecordYear, selector: '#id_year', properties: *value }
  - name: RecordLendable
    selector: '#id_lendable'
    properties: [{ name: checked, extract: { from: dom.state, path: checked } }]
  - { name: RecordGenre, selector: '#id_genres_to option', properties: *text }
  - name: RecordCopy
    selector: .dynamic-copy_set.has_original
    children:
      - { name: CopyBarcode, selector: .field-barcode input, properties: *value }
