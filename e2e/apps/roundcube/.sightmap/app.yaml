version: 1
components:
  - name: Confirmation
    selector: '#messagestack .confirmation'
    properties: [{ name: text, extract: text }]
  - { name: Problem, selector: ['#messagestack .warning', '#messagestack .error'] }
  - { name: Logout, selector: '#taskmenu a.logout' }
  - { name: Delete, selector: '#toolbar-menu a.delete' }

views:
  - name: SignIn
    route: /
    components:
      - { name: Username, selector: '#rcmloginuser' }
      - { name: Password, selector: '#rcmloginpwd' }
      - { name: Login, selector: '#rcmloginsubmit' }

  - name: Mailbox
    route: /?_task=mail
    components:
      - { name: Search, selector: '#mailsearchform' }
      - { name: SearchOutcome, selector: ['#messagestack .confirmation', '#messagestack .notice'] }
      - { name: Select, selector: '#toolbar-list-menu a.select' }
      - { name: SelectAll, selector: '#listselect-menu a.all' }
      - { name: Mark, selector: '#markmessagemenulink' }
      - { name: AsFlagged, selector: '#markmessage-menu a.flag' }
      - { name: Reply, selector: '#toolbar-menu a.reply' }
      - name: Folder
        selector: '#mailboxlist li'
        properties:
          - { name: name, extract: FolderLink.name }
          - { name: open, extract: attr=aria-selected }
        children:
          - { name: FolderLink, selector: '> a', properties: [{ name: name, extract: raw_text }] }
      - name: Message
        selector: '#messagelist tr.message'
        properties:
          - { name: subject, extract: span.subject a }
          - { name: from, extract: .fromto }
          - { name: flagged, extract: 'exists:span.flagged' }
      # In the preview's frame.
      - { name: Body, selector: '#messagebody', properties: [{ name: text, extract: text }] }

  - name: Compose
    route: /?_task=mail&_action=compose
    components:
      - { name: To, selector: '#compose_to .recipient-input input' }
      - { name: Subject, selector: '#compose-subject' }
      - { name: Text, selector: '#composebody' }
      - { name: Send, selector: button.send }
      - { name: SaveDraft, selector: '#toolbar-menu a.draft' }

  - name: Contacts
    route: /?_task=addressbook
    components:
      - { name: Create, selector: '#toolbar-menu a.create' }
      - { name: ConfirmDelete, selector: .ui-dialog button.mainaction }
      - name: Contact
        selector: '#contacts-table tr.contact'
        properties: [{ name: name, extract: .name }]
      # In the card's frame.
      - { name: Edit, selector: .formbuttons button.edit }
      - { name: FirstName, selector: '#ff_firstname' }
      - { name: Surname, selector: '#ff_surname' }
      - { name: Email, selector: '#ff_email0' }
      - { name: Save, selector: .formbuttons button.submit }
