version: 1
x-text: &text
  - { name: text, extract: text }
x-value: &value
  - { name: value, extract: { from: dom.state, path: value } }

components:
  - { name: Success, selector: .messagelist .success, properties: *text }
  - { name: Warning, selector: [.messagelist .warning, .messagelist .error], properties: *text }
  - { name: SignOut, selector: '#logout-form button' }

views:
  - name: SignIn
    route: /admin/login
    components:
      - { name: Username, selector: '#id_username' }
      - { name: Password, selector: '#id_password' }
      - { name: Submit, selector: '#login-form [type="submit"]' }
      - { name: SignInError, selector: .errornote, properties: *text }

  - { name: SignedOut, route: /admin/logout }
  - { name: Dashboard, route: /admin }

  - name: Books
    route: /admin/library/book
    components:
      - { name: SearchBox, selector: '#searchbar' }
      - { name: ShelfFilter, selector: '#changelist-filter li a', properties: *text }
      - { name: TickAll, selector: '#action-toggle' }
      - { name: TickEveryPage, selector: .actions .question a }
      - { name: Action, selector: 'select[name="action"]' }
      - { name: RunAction, selector: '.actions button[type="submit"]' }
      - { name: Results, selector: '#changelist-form' }
      - name: Book
        selector: '#result_list tbody tr'
        properties:
          - { name: id, extract: Tick.id }
          - { name: code, extract: .field-code }
          - { name: title, extract: .field-title }
          - { name: author, extract: .field-author }
        children:
          - { name: Tick, selector: input.action-select, properties: [{ name: id, extract: attr=value }] }

  - name: BookForm
    route: /admin/library/book/:id/change
    components:
      - name: Details
        selector: '#book_form'
        properties:
          - { name: title, extract: Title.value }
          - { name: author, extract: AuthorName.text }
          - { name: year, extract: Year.value }
          - { name: lendable, extract: Lendable.checked }
          - { name: genres, extract: { from: component, path: 'ChosenGenre[].text', join: ', ' } }
        children:
          - { name: Code, selector: '#id_code' }
          - { name: Title, selector: '#id_title', properties: *value }
          - { name: Year, selector: '#id_year', properties: *value }
          - { name: Shelf, selector: '#id_shelf' }
          - name: Lendable
            selector: '#id_lendable'
            properties:
              - { name: checked, extract: { from: dom.state, path: checked } }
          - { name: AuthorPicker, selector: .field-author .select2-selection }
          - { name: AuthorName, selector: .field-author .select2-selection__rendered, properties: *text }
          - { name: AvailableGenres, selector: '#id_genres_from' }
          - { name: ChooseGenre, selector: '#id_genres_add' }
          - { name: ChosenGenre, selector: '#id_genres_to option', properties: *text }
          - { name: AddCopy, selector: '#copy_set-group .add-row a' }
          - { name: NewBarcode, selector: '.dynamic-copy_set:not(.has_original) .field-barcode input' }
          - { name: FieldError, selector: .errorlist li, properties: *text }
          - { name: Save, selector: '[name="_save"]' }
      - { name: AuthorSearch, selector: .select2-dropdown input }
      - { name: AuthorOption, selector: .select2-dropdown li, properties: *text }

  - name: ConfirmDeletion
    route: /admin/library/*/:id/delete
    components:
      - { name: Confirm, selector: '.delete-confirmation #content [type="submit"]' }
      - name: Protected
        selector: '.delete-confirmation #content:not(:has(form)) > p'
        properties: *text

  - name: Authors
    route: /admin/library/author
    components:
      - { name: AuthorLink, selector: '#result_list tbody th a', properties: *text }
      - { name: DeleteLink, selector: a.deletelink }
