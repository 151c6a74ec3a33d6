version: 1
tools:
  - name: classify_book
    description: Give a book its author, its shelf and exactly these genres.
    params:
      - { name: id, type: number, required: true, description: The book's id. }
      - { name: author, required: true }
      - { name: shelf, required: true }
      - { name: genres, list: true, required: true }
    steps:
      - goto: { url: '/admin/library/book/{{id}}/change/' }
      - choose: { query: AuthorField, value: '{{author}}' }
      - choose: { query: Shelf, value: '{{shelf}}' }
      - click: { query: RemoveAllGenres }
      - choose: { query: AvailableGenres, value: '{{genres}}' }
      - click: { query: ChooseGenre }
      - click: { query: Save }
      - wait_for: { query: Success }
