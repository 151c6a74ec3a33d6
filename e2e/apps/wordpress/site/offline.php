<?php
// A must-use plugin that keeps WordPress off the network.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site is offline.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('should_load_remote_block_patterns', '__return_false');

foreach (['_maybe_update_core', '_maybe_update_plugins', '_maybe_update_themes'] as $update_check) {
    remove_action('admin_init', $update_check);
}
add_action('wp_dashboard_setup', fn() => remove_meta_box('dashboard_primary', 'dashboard', 'side'));

// The browser would fetch emoji and search the block directory at wordpress.org.
remove_action('wp_head', 'print_emoji_detection_script', 7);
add_action('admin_init', fn() => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
remove_action('enqueue_block_editor_assets', 'wp_enqueue_editor_block_directory_assets');
