version: 1
components:
  - { name: AuthorField, selector: 'select[name="author"]' }
  - { name: RemoveAllGenres, selector: '#id_genres_remove_all' }
