version: 1
name: library
x-id: &id { name: id, type: number, required: true, description: The book's id. }
x-books: &books
  list:
    rows: Book
    fields: { id: id, code: code, title: title, author: author }
x-confirmation: &confirmation
  value: { query: Success, property: text }

tools:
  - name: sign_in
    description: Sign in to the catalogue.
    ensure_view: SignIn
    params:
      - { name: username, required: true }
      - { name: password, required: true }
    steps:
      - fill: { query: Username, value: '{{username}}' }
      - fill: { query: Password, value: '{{password}}' }
      - click: { query: Submit }
      - wait_for: { query: SignOut }
    fail_on: { query: SignInError }

  - name: sign_out
    description: Sign out.
    steps:
      - click: { query: SignOut }
      - wait_for: { view: SignedOut }

  - name: search_books
    description: Find books by title, ten to a page.
    params:
      - { name: q, required: true }
      - { name: page, type: number }
    steps:
      - goto: { url: '/admin/library/book/?q={{q}}&p={{page}}' }
    returns: *books

  - name: refine_search
    description: Search again from the list's own search box.
    ensure_view: Books
    params:
      - { name: q, required: true }
    steps:
      - fill: { query: SearchBox, value: '{{q}}' }
      - keypress: { key: Enter }
      - wait_for: { query: Results }
    returns: *books

  - name: list_shelf
    description: List the first ten books on a shelf.
    params:
      - { name: shelf, type: enum, values: [Open, Archive], required: true }
    steps:
      - goto: { url: /admin/library/book/ }
      - click: { query: 'ShelfFilter[text="{{shelf}}"]' }
      - wait_for: { query: Results }
    returns: *books

  - name: get_book
    description: Read a book's details.
    params: [*id]
    steps:
      - goto: { url: '/admin/library/book/{{id}}/change/' }
    returns:
      list:
        rows: Details
        fields: { title: title, author: author, year: year, lendable: lendable, genres: genres }

  - name: add_book
    description: Add a book by an author who is in the catalogue.
    params:
      - { name: code, required: true }
      - { name: title, required: true }
      - { name: author, required: true }
      - { name: year, type: number, required: true }
    steps:
      - goto: { url: /admin/library/book/add/ }
      - fill: { query: Code, value: '{{code}}' }
      - fill: { query: Title, value: '{{title}}' }
      - click: { query: AuthorPicker }
      - fill: { query: AuthorSearch, value: '{{author}}' }
      - click: { query: 'AuthorOption[text="{{author}}"]' }
      - fill: { query: Year, value: '{{year}}' }
      - click: { query: Save }
      - wait_for: { query: Success }
    fail_on: { query: FieldError }
    returns: *confirmation

  - name: edit_book
    description: Change the given fields of a book.
    params:
      - *id
      - { name: title }
      - { name: year, type: number }
      - { name: shelf, type: enum, values: [Open, Archive] }
      - { name: lendable, type: boolean }
    steps:
      - goto: { url: '/admin/library/book/{{id}}/change/' }
      - fill: { query: Title, value: '{{title}}' }
      - fill: { query: Year, value: '{{year}}' }
      - fill: { query: Shelf, value: '{{shelf}}' }
      - fill: { query: Lendable, value: '{{lendable}}' }
      - click: { query: Save }
      - wait_for: { query: Success }
    fail_on: { query: FieldError }
    returns: *confirmation

  - name: add_genre
    description: File a book under one more genre.
    params: [*id, { name: genre, required: true }]
    steps:
      - goto: { url: '/admin/library/book/{{id}}/change/' }
      - fill: { query: AvailableGenres, value: '{{genre}}' }
      - click: { query: ChooseGenre }
      - click: { query: Save }
      - wait_for: { query: Success }

  - name: add_copy
    description: Record another copy of a book.
    params: [*id, { name: barcode, required: true }]
    steps:
      - goto: { url: '/admin/library/book/{{id}}/change/' }
      - click: { query: AddCopy }
      - fill: { query: NewBarcode, value: '{{barcode}}' }
      - click: { query: Save }
      - wait_for: { query: Success }

  - name: delete_book
    description: Delete a book.
    params: [*id]
    steps:
      - goto: { url: '/admin/library/book/{{id}}/delete/' }
      - click: { query: Confirm }
      - wait_for: { query: Success }
    fail_on: { query: Warning }
    returns: *confirmation

  - name: delete_author
    description: Delete an author who has no books.
    params:
      - { name: name, required: true }
    steps:
      - goto: { url: '/admin/library/author/?q={{name}}' }
      - click: { query: 'AuthorLink[text="{{name}}"]' }
      - click: { query: DeleteLink }
      - click: { query: Confirm }
      - wait_for: { query: Success }
    fail_on: { query: Protected }

  - name: archive_books
    description: Archive every book that a search finds, when it finds more than a page of them.
    params:
      - { name: q, required: true }
    steps:
      - goto: { url: '/admin/library/book/?q={{q}}' }
      - click: { query: TickAll }
      - click: { query: TickEveryPage }
      - fill: { query: Action, value: Move to the archive }
      - click: { query: RunAction }
      - wait_for: { query: Success }
    fail_on: { query: Warning }
    returns: *confirmation

  - name: list_loans
    description: List the books on loan, on sites that record loans.
    steps:
      - goto: { url: /admin/library/loan/ }
    returns: *books
