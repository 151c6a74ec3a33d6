tools:
  - name: archive_chosen
    description: Archive some of the books on the first page of a search.
    params:
      - { name: q, required: true }
      - { name: codes, list: true, required: true }
    steps:
      - goto: { url: '/admin/library/book/?q={{q}}' }
      - for_each:
          in: '{{codes}}'
          as: code
          steps:
            - fill: { query: 'Book[code="{{code}}"] Tick', value: true }
      - fill: { query: Action, value: Move to the archive }
      - click: { query: RunAction }
      - wait_for: { query: Success }
    returns:
      value: { query: Success, property: text }

  - name: delete_books
    description: Delete books, one after another.
    effect: destructive
    params:
      - { name: ids, type: number, list: true, required: true }
    steps:
      - for_each:
          in: '{{ids}}'
          as: id
          steps:
            - goto: { url: '/admin/library/book/{{id}}/delete/' }
            - click: { query: Confirm }
            - wait_for: { query: Success }
    fail_on: { query: Warning }
