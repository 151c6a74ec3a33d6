version: 1
components:
  - { name: FlowsMenu, selector: '#menu-item-workspace' }
  - { name: EditFlowItem, selector: '#menu-item-workspace-edit' }
  - name: PaletteNode
    selector: .red-ui-palette-node
    properties: [{ name: type, extract: attr=data-palette-type }]
  - name: ContextItem
    selector: '#red-ui-workspace-context-menu .red-ui-menu-label > :first-child'
    properties: [{ name: text, extract: text }]
