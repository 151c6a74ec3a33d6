version: 1
components:
  - { name: AddAuthorLink, selector: '#add_id_author' }
  - { name: PopUpName, selector: '.popup #id_name' }
  - { name: PopUpSave, selector: '.popup [name="_save"]' }
