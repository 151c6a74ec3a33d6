version: 1

tools:
  - name: add_todo
    description: Add a todo.
    params:
      - { name: title, required: true }
    steps:
      - fill: { query: NewTodo, value: '{{title}}' }
      - keypress: { key: Enter }
      - wait_for: { query: 'Todo[title="{{title}}"]' }

  - name: complete_todo
    description: Mark a todo as done.
    params:
      - { name: title, required: true }
    steps:
      - fill: { query: 'Todo[title="{{title}}"] Toggle', value: 'true' }
      - wait_for: { query: 'Todo[title="{{title}}"][done=true]' }

  - name: delete_todo
    description: Delete a todo. Its button shows only while the pointer is over the row.
    params:
      - { name: title, required: true }
    steps:
      - click: { query: 'Todo[title="{{title}}"] Destroy' }
      - wait_for: { query: 'Todo[title="{{title}}"]', state: gone }

  - name: list_todos
    description: List the todos.
    returns:
      list: { rows: Todo, fields: { title: title, done: done } }
