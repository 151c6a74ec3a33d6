version: 1

views:
  - name: Tasks
    route: /
    url: http://localhost:4711/
    components:
      - name: NewTask
        selector: '#new-task'
        children:
          - { name: TitleField, selector: 'input[name="title"]' }
          - { name: PriorityField, selector: 'select[name="priority"]' }
          - { name: AddButton, selector: 'button[type="submit"]' }

      - name: Task
        selector: li.task
        properties:
          - { name: title, extract: { from: component, path: Title.text } }
          - { name: priority, extract: { from: dom.attr, path: data-priority } }
          - { name: done, extract: { from: component, path: Checkbox.checked } }
        children:
          - name: Title
            selector: .title
            properties:
              - { name: text, extract: { from: dom.text } }
          - name: Checkbox
            selector: input[type="checkbox"]
            properties:
              - { name: checked, extract: { from: dom.state, path: checked } }
          - name: DeleteButton
            selector: button.delete
            memory:
              - Asks for confirmation in a native dialog.
