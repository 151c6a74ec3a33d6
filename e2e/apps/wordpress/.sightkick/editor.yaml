tools:
  - name: publish_post
    description: Write a post of one paragraph and publish it.
    params:
      - { name: title, required: true }
      - { name: text, required: true }
    steps:
      - goto: { url: /wp-admin/post-new.php }
      - fill: { query: PostTitle, value: '{{title}}' }
      - click: { query: AddParagraph }
      - fill: { query: Paragraph, value: '{{text}}' }
      - click: { query: Publish }
      - click: { query: ConfirmPublish }
      - wait_for: { query: 'Snackbar[text*="Post published"]' }
    fail_on: { query: EditorError }

  - name: open_post
    description: Open a post in the editor and read its paragraphs.
    params:
      - { name: id, type: number, required: true }
    steps:
      - goto: { url: '/wp-admin/post.php?post={{id}}&action=edit' }
    returns:
      list:
        rows: Editor
        fields: { title: title, text: text }

  - name: rewrite_post
    description: Replace the first paragraph of the open post, and save it.
    ensure_view: EditPost
    params:
      - { name: text, required: true }
    steps:
      - fill: { query: 'Paragraph#0', value: '{{text}}' }
      - click: { query: UpdatePost }
      - wait_for: { query: 'Snackbar[text*="Post updated"]' }
    fail_on: { query: EditorError }
