version: 1

views:
  - name: Todos
    route: /**
    components:
      - { name: NewTodo, selector: '#new-todo' }
      - name: Todo
        selector: '#todo-list li'
        properties:
          - { name: title, extract: { from: component, path: Title.text } }
          - { name: done, extract: { from: component, path: Toggle.checked } }
        children:
          - name: Title
            selector: label
            properties:
              - { name: text, extract: { from: dom.text } }
          - name: Toggle
            selector: .toggle
            properties:
              - { name: checked, extract: { from: dom.state, path: checked } }
          - { name: Destroy, selector: .destroy }
