version: 1
x-text: &text
  - { name: text, extract: text }

views:
  - name: Editor
    route: /
    components:
      - { name: Username, selector: '#node-dialog-login-username' }
      - { name: Password, selector: '#node-dialog-login-password' }
      - { name: LogIn, selector: '#node-dialog-login-submit' }
      - { name: LoginFailed, selector: '#node-dialog-login-failed', properties: *text }
      - { name: UserMenu, selector: '#red-ui-header-button-user' }
      - { name: LogOut, selector: '#usermenu-item-logout' }

      - { name: Deploy, selector: '#red-ui-header-button-deploy' }
      - { name: MainMenu, selector: '#red-ui-header-button-sidemenu' }
      - { name: ImportItem, selector: '#menu-item-import' }
      - { name: Success, selector: .red-ui-notification-success, properties: *text }
      - { name: Problem, selector: .red-ui-notification-error, properties: *text }

      - name: Flow
        selector: '#red-ui-workspace-tabs li'
        properties:
          - { name: name, extract: attr=flowname }
      - {
          name: OpenFlow,
          selector: '#red-ui-workspace-tabs .active',
          properties: [{ name: name, extract: attr=flowname }],
        }
      - { name: AddFlow, selector: '#red-ui-workspace .red-ui-tab-button.red-ui-tabs-add a' }
      - { name: Canvas, selector: '#red-ui-workspace-chart' }
      - name: Node
        selector: '#red-ui-workspace-chart .red-ui-flow-node-group'
        properties:
          - { name: id, extract: attr=id }
          - { name: name, extract: .red-ui-flow-node-label }
        children:
          - { name: Button, selector: .red-ui-flow-node-button-button }

      - name: Form
        selector: .red-ui-tray
        children:
          - { name: Name, selector: '#node-input-name' }
          - name: Payload
            selector: '#node-input-property-container li:nth-child(1) .node-input-prop-property-value + * .red-ui-typedInput-input'
          - { name: Done, selector: '#node-dialog-ok' }

      - { name: Dialog, selector: ['#red-ui-search', .ui-dialog] }
      - { name: SearchBox, selector: '#red-ui-search input' }
      - { name: SearchAnswer, selector: '#red-ui-search li' }
      - name: SearchResult
        selector: '#red-ui-search .red-ui-search-result'
        properties:
          - { name: id, extract: .red-ui-search-result-node-id }
          - { name: name, extract: .red-ui-search-result-node-label }

      - { name: ActionFilter, selector: '#red-ui-actionList input' }
      - name: Action
        selector: '#red-ui-actionList .red-ui-search-result-action > :first-child'
        properties: *text

      - { name: ImportText, selector: '#red-ui-clipboard-dialog-import-text' }
      - { name: Import, selector: '#red-ui-clipboard-dialog-ok' }
      - { name: ImportError, selector: .red-ui-clipboard-import-error, properties: *text }

      - { name: DebugTab, selector: '#red-ui-tab-debug-link-button' }
      - name: DebugMessage
        selector: .red-ui-debug-msg
        properties:
          - { name: node, extract: .red-ui-debug-msg-name }
          - { name: payload, extract: .red-ui-debug-msg-object-value }
