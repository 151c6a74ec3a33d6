version: 1
name: library
tools:
  - name: add_book_by_new_author
    description: Add a book, and its author in the form's pop-up.
    params:
      - { name: code, required: true }
      - { name: title, required: true }
      - { name: author, required: true }
    steps:
      - goto: { url: /admin/library/book/add/ }
      - fill: { query: Code, value: '{{code}}' }
      - fill: { query: Title, value: '{{title}}' }
      - click: { query: AddAuthorLink, opens: tab }
      - fill: { query: PopUpName, value: '{{author}}' }
      - click: { query: PopUpSave }
      - wait_for: { query: 'AuthorName[text="{{author}}"]' }
      - fill: { query: Year, value: '2024' }
      - click: { query: Save }
      - wait_for: { query: Success }
    fail_on: { query: FieldError }

  - name: add_authors
    description: Add authors, each in a pop-up of the form for a new book.
    params:
      - { name: names, list: true, required: true }
    steps:
      - goto: { url: /admin/library/book/add/ }
      - for_each:
          in: '{{names}}'
          as: author
          steps:
            - click: { query: AddAuthorLink, opens: tab }
            - fill: { query: PopUpName, value: '{{author}}' }
            - click: { query: PopUpSave }
            - wait_for: { query: 'AuthorName[text="{{author}}"]' }
