version: 1
components:
  - { name: AttachButton, selector: '#compose-attachments button.attach' }
  - { name: AttachmentZone, selector: '#compose-attachments' }
  - name: Attachment
    selector: '#attachment-list li:not(.uploading)'
    properties: [{ name: name, extract: .attachment-name }]
  - name: OpenMessage
    selector: 'body.action-show #messagebody'
    properties: [{ name: text, extract: text }]
