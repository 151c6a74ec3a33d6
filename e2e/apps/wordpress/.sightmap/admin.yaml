version: 1
components:
  - { name: Success, selector: '#message.updated' }

views:
  - name: SignIn
    route: /wp-login.php
    components:
      - { name: Username, selector: '#user_login' }
      - { name: Password, selector: '#user_pass' }
      - { name: LogIn, selector: '#wp-submit' }
      - { name: SignInError, selector: '#login_error' }
      - { name: ConfirmSignOut, selector: '.wp-die-message a' }
      - { name: SignedOut, selector: '#login .message' }

  - name: Dashboard
    route: /wp-admin

  - name: Posts
    route: /wp-admin/edit.php
    components:
      - { name: PostSearch, selector: '#post-search-input' }
      - { name: SearchButton, selector: '#search-submit' }
      - { name: SearchHeading, selector: .wrap > .subtitle }
      - { name: SelectAll, selector: '#cb-select-all-1' }
      - { name: BulkAction, selector: '#bulk-action-selector-top' }
      - { name: Apply, selector: '#doaction' }
      - name: Post
        selector: '#the-list tr.type-post'
        properties:
          - { name: id, extract: { from: dom.attr, path: id, pattern: '(\d+)' } }
          - { name: title, extract: Title.text }
          - { name: categories, extract: .column-categories }
        children:
          - { name: Title, selector: .row-title, properties: [{ name: text, extract: raw_text }] }
          - { name: QuickEdit, selector: .editinline }
          - { name: Trash, selector: .submitdelete }
      - name: QuickEditor
        selector: '#the-list .inline-editor'
        children:
          - { name: TitleField, selector: 'input[name="post_title"]' }
          - { name: Update, selector: button.save }

  - name: Categories
    route: /wp-admin/edit-tags.php?taxonomy=category
    components:
      - { name: CategoryName, selector: '#tag-name' }
      - { name: AddCategory, selector: '#addtag #submit' }
      - { name: CategoryError, selector: '#ajax-response .notice-error' }
      - name: Category
        selector: '#the-list tr'
        properties:
          - { name: name, extract: Name.text }
        children:
          - { name: Name, selector: .row-title, properties: [{ name: text, extract: raw_text }] }
          - { name: Delete, selector: .delete-tag }

  - name: Comments
    route: /wp-admin/edit-comments.php
    components:
      - name: Comment
        selector: '#the-comment-list tr.comment'
        properties:
          - { name: author, extract: .column-author strong }
          - { name: status, extract: { from: dom.attr, path: class, pattern: '\b(approved|unapproved)\b' } }
        children:
          - { name: Approve, selector: .approve a }
