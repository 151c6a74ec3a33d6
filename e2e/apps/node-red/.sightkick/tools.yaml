version: 1
name: node-red
x-flow: &flow { name: flow, required: true, description: The name on the flow's tab. }
x-node: &node { name: node, required: true, description: The name of a node in the open flow. }
x-open-flow: &open-flow { click: { query: 'Flow[name="{{flow}}"]' } }
x-flows: &flows { list: { rows: Flow, fields: { name: name } } }

# Tools for nodes leave the tabs alone: the editor takes any two clicks on tabs within 400 ms for a double click.
tools:
  - name: sign_in
    description: Sign in to the editor.
    params:
      - { name: username, required: true }
      - { name: password, required: true }
    steps:
      - fill: { query: Username, value: '{{username}}' }
      - fill: { query: Password, value: '{{password}}' }
      - click: { query: LogIn }
      - wait_for: { query: OpenFlow, timeout_ms: 20000 }
    fail_on: { query: LoginFailed }

  - name: sign_out
    description: Sign out.
    steps:
      - click: { query: UserMenu }
      - click: { query: LogOut }
      - wait_for: { query: LogIn }

  - name: list_flows
    description: List the flows in the editor.
    mode: api
    returns: *flows

  - name: reload_flows
    description: Load the editor again, and list the flows that are deployed.
    steps:
      - goto: { url: / }
    returns: *flows

  - name: open_flow
    description: Open a flow, and list its nodes.
    params: [*flow]
    steps:
      - *open-flow
      - wait_for: { query: 'OpenFlow[name="{{flow}}"]' }
    returns:
      list: { rows: Node, fields: { id: id, name: name } }

  - name: search
    description: Search every flow. The dialog stays open.
    params:
      - { name: text, required: true }
    steps:
      - keypress: { key: ControlOrMeta+f }
      - fill: { query: SearchBox, value: '{{text}}' }
      - wait_for: { query: SearchAnswer }
    returns:
      list: { rows: SearchResult, fields: { id: id, name: name } }

  - name: close_dialog
    description: Close the search or the import dialog.
    steps:
      - keypress: { key: Escape }
      - wait_for: { query: Dialog, state: gone }

  - name: import_flow
    description: Import a whole flow. It runs once deployed.
    params:
      - { name: json, required: true, description: An exported flow. }
    steps:
      - click: { query: MainMenu }
      - click: { query: ImportItem }
      - fill: { query: ImportText, value: '{{json}}' }
      - click: { query: Import }
      - wait_for: { query: Dialog, state: gone }
    fail_on: { query: ImportError }

  - name: add_flow
    description: Add an empty flow. It is kept once deployed.
    params:
      - { name: name, required: true }
    steps:
      - click: { query: AddFlow }
      - keypress: { key: ControlOrMeta+Shift+p }
      - fill: { query: ActionFilter, value: Edit flow }
      - click: { query: 'Action[text="Edit flow" i]' }
      - fill: { query: Name, value: '{{name}}' }
      - click: { query: Done }
      - wait_for: { query: 'Flow[name="{{name}}"]' }

  - name: edit_inject
    description: Change the given settings of an inject node. They apply once deployed.
    params: [*node, { name: name }, { name: payload }]
    steps:
      - click: { query: 'Node[name="{{node}}"]' }
      - keypress: { key: Enter }
      - fill: { query: Name, value: '{{name}}' }
      - fill: { query: Payload, value: '{{payload}}' }
      - click: { query: Done }
      - wait_for: { query: Form, state: gone }

  - name: delete_node
    description: Delete a node. It runs until the next deploy.
    params: [*node]
    steps:
      - click: { query: 'Node[name="{{node}}"]' }
      - keypress: { key: Delete }
      - wait_for: { query: 'Node[name="{{node}}"]', state: gone }

  - name: clear_flow
    description: Delete every node of the open flow. They run until the next deploy.
    steps:
      - click: { query: Canvas }
      - keypress: { key: ControlOrMeta+a }
      - keypress: { key: Delete }
      - wait_for: { query: Node, state: gone }

  - name: delete_flow
    description: Delete a flow. It runs until the next deploy.
    params: [*flow]
    steps:
      - *open-flow
      - keypress: { key: ControlOrMeta+Shift+p }
      - fill: { query: ActionFilter, value: Remove flow }
      - click: { query: 'Action[text="Remove flow" i]' }
      - wait_for: { query: 'Flow[name="{{flow}}"]', state: gone }

  - name: deploy
    description: Deploy the changes made in the editor.
    steps:
      - click: { query: Deploy }
      - wait_for: { query: 'Success[text^="Successfully deployed"]' }
    fail_on: { query: Problem }

  - name: inject
    description: Press an inject node's button, and read the debug messages.
    params: [*node]
    steps:
      - click: { query: DebugTab }
      - click: { query: 'Node[name="{{node}}"] Button' }
      - wait_for: { query: DebugMessage }
    fail_on: { query: Problem }
    returns:
      list: { rows: DebugMessage, fields: { node: node, payload: payload } }
