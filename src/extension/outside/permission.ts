/** The store's package has it as optional, since its warning would disable the extension at an update. */
export const DOWNLOADS_PERMISSION: chrome.permissions.Permissions = { permissions: ['downloads'] };
