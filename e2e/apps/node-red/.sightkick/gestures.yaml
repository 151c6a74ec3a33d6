x-node: &node { name: node, required: true, description: The name of a node in the open flow. }
x-name: &name { name: name, required: true }

tools:
  - name: rename_node
    description: Rename a node.
    params: [*node, *name]
    steps:
      - click: { query: 'Node[name="{{node}}"]', count: 2 }
      - fill: { query: Name, value: '{{name}}' }
      - click: { query: Done }
      - wait_for: { query: Form, state: gone }

  - name: add_node
    description: Drag a node from the palette into the open flow.
    params:
      - { name: type, required: true }
    steps:
      - drag: { query: 'PaletteNode[type="{{type}}"]', to: Canvas }

  - name: move_flow
    description: Put a flow's tab in the place of another's.
    params:
      - { name: flow, required: true }
      - { name: other, required: true }
    steps:
      - drag: { query: 'Flow[name="{{flow}}"]', to: 'Flow[name="{{other}}"]' }

  - name: rename_flow
    description: Rename the open flow, from the main menu.
    params: [*name]
    steps:
      - click: { query: MainMenu }
      - hover: { query: FlowsMenu }
      - click: { query: EditFlowItem }
      - fill: { query: Name, value: '{{name}}' }
      - click: { query: Done }
      - wait_for: { query: 'OpenFlow[name="{{name}}"]' }

  - name: cut_node
    description: Cut a node, from its context menu.
    params: [*node]
    steps:
      - click: { query: 'Node[name="{{node}}"]' }
      - click: { query: 'Node[name="{{node}}"]', button: right }
      - click: { query: 'ContextItem[text^="Cut"]' }
      - wait_for: { query: 'Node[name="{{node}}"]', state: gone }
