x-posts: &posts
  list:
    rows: Post
    fields: { id: id, title: title, categories: categories }

tools:
  - name: list_posts
    description: Open the list of posts, newest first.
    steps:
      - goto: { url: /wp-admin/edit.php }
    returns: *posts

  - name: search_posts
    description: Search the posts' titles and text.
    ensure_view: Posts
    params:
      - { name: text, required: true }
    steps:
      - fill: { query: PostSearch, value: '{{text}}' }
      - click: { query: SearchButton }
      - wait_for: { query: SearchHeading }
    returns: *posts

  - name: rename_post
    description: Change the title of a listed post with Quick Edit.
    ensure_view: Posts
    params:
      - { name: id, type: number, required: true }
      - { name: title, required: true }
    steps:
      - click: { query: 'Post[id="{{id}}"] QuickEdit' }
      - fill: { query: QuickEditor TitleField, value: '{{title}}' }
      - click: { query: QuickEditor Update }
      - wait_for: { query: 'Post[title="{{title}}"]' }

  - name: trash_post
    description: Move a listed post to the trash.
    ensure_view: Posts
    params:
      - { name: id, type: number, required: true }
    steps:
      - click: { query: 'Post[id="{{id}}"] Trash' }
      - wait_for: { query: Success }

  - name: trash_listed_posts
    description: Move every listed post to the trash.
    ensure_view: Posts
    steps:
      - click: { query: SelectAll }
      - fill: { query: BulkAction, value: Move to Trash }
      - click: { query: Apply }
      - wait_for: { query: Success }
