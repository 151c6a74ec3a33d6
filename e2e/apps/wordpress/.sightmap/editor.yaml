version: 1
definitions:
  - name: Editor
    selector: '#editor'
    properties:
      - { name: title, extract: PostTitle.text }
      - { name: text, extract: { from: component, path: 'Paragraph[].text', join: ' ' } }
    children:
      - { name: PostTitle, selector: .editor-post-title, properties: [{ name: text, extract: inner_text }] }
      - { name: AddParagraph, selector: .block-editor-default-block-appender__content }
      - name: Paragraph
        selector: 'p[data-type="core/paragraph"]'
        properties: [{ name: text, extract: inner_text }]
      - { name: Publish, selector: .editor-post-publish-panel__toggle }
      - { name: ConfirmPublish, selector: .editor-post-publish-panel .editor-post-publish-button }
      - { name: UpdatePost, selector: .edit-post-header .editor-post-publish-button }
      - { name: Snackbar, selector: .components-snackbar, properties: [{ name: text, extract: inner_text }] }
      - { name: EditorError, selector: .components-notice.is-error }

views:
  - name: NewPost
    route: /wp-admin/post-new.php
    components:
      - $ref: Editor

  - name: EditPost
    route: /wp-admin/post.php
    components:
      - $ref: Editor
