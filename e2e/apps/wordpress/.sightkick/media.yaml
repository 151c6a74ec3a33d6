version: 1
name: wordpress
tools:
  - name: open_media
    description: Open a file's details in the media library.
    params: [{ name: id, type: number, required: true }]
    steps:
      - goto: { url: '/wp-admin/upload.php?item={{id}}' }
      - wait_for: { query: MediaCaption }
  - name: caption_media
    description: Set the caption of the file that is open.
    params: [{ name: caption, required: true }]
    steps:
      - fill: { query: MediaCaption, value: '{{caption}}' }
