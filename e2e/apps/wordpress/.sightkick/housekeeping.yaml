tools:
  - name: add_category
    description: Add a category.
    params:
      - { name: name, required: true }
    steps:
      - goto: { url: '/wp-admin/edit-tags.php?taxonomy=category' }
      - fill: { query: CategoryName, value: '{{name}}' }
      - click: { query: AddCategory }
      - wait_for: { query: 'Category[name="{{name}}"]' }
    fail_on: { query: CategoryError }

  - name: delete_category
    description: Delete a listed category.
    ensure_view: Categories
    params:
      - { name: name, required: true }
    steps:
      - click: { query: 'Category[name="{{name}}"] Delete', dialog: accept }
      - wait_for: { query: 'Category[name="{{name}}"]', state: gone }

  - name: approve_comment
    description: Approve a reader's comment.
    params:
      - { name: author, required: true }
    steps:
      - goto: { url: /wp-admin/edit-comments.php }
      - click: { query: 'Comment[author="{{author}}"] Approve' }
      - wait_for: { query: 'Comment[author="{{author}}"][status=unapproved]', state: gone }
