version: 1
name: tasks

tools:
  - name: add_task
    description: Add a task, unless one with that title is already on the list.
    ensure_view: Tasks
    params:
      - { name: title, required: true, description: 'What needs doing, e.g. Buy milk.' }
      - { name: priority, type: enum, values: [Low, Normal, High], description: Normal if left out. }
    guard:
      present: { query: 'Task[title="{{title}}"]' }
    steps:
      - fill: { query: TitleField, value: '{{title}}' }
      - fill: { query: PriorityField, value: '{{priority}}' }
      - click: { query: AddButton }
      - wait_for: { query: 'Task[title="{{title}}"]' }
    returns:
      description: The title of the task
      value: { query: 'Task[title="{{title}}"]', property: title }

  - name: list_tasks
    description: List every task.
    ensure_view: Tasks
    returns:
      list:
        rows: Task
        fields: { title: title, priority: priority, done: done }

  - name: complete_task
    description: Mark a task as done.
    ensure_view: Tasks
    params:
      - { name: title, required: true, description: The title of a task on the list. }
    steps:
      - fill: { query: 'Task[title="{{title}}"] Checkbox', value: 'true' }
      - wait_for: { query: 'Task[title="{{title}}"][done=true]' }

  - name: delete_task
    description: Delete a task for good.
    ensure_view: Tasks
    params:
      - { name: title, required: true, description: The title of a task on the list. }
    steps:
      - click: { query: 'Task[title="{{title}}"] DeleteButton', dialog: accept }
      - wait_for: { query: 'Task[title="{{title}}"]', state: gone }

journeys:
  - name: add_and_review
    description: Add a task, then look over the list.
    steps:
      - add_task
      - { tool: list_tasks, reason: See the new task among the others }
