<?php
// Installs a small newsroom into an empty database. Run it from the site's folder.
define('WP_INSTALLING', true);
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

// Takes the place of the sample post, page and comment.
function wp_install_defaults()
{
    wp_insert_term('Uncategorized', 'category');
}

$admin = wp_install('Harbour News', 'ada', 'ada@example.test', false, '', 'correct-horse')['user_id'];
wp_set_current_user($admin);
update_option('show_avatars', 0);
update_option('admin_email_lifespan', PHP_INT_MAX);
// As for anyone who has used the editor before.
update_user_meta($admin, 'wp_persisted_preferences', [
    'core/edit-post' => ['welcomeGuide' => false],
    '_modified' => gmdate('c'),
]);

$categories = [];
foreach (['Transport', 'Events'] as $name) {
    $categories[$name] = wp_insert_term($name, 'category')['term_id'];
}

$posts = [
    101 => ['Ferry timetable for winter', 'Transport', 'The first boat leaves at seven.'],
    102 => ['Ferry fares are frozen', 'Transport', 'A single stays at four pounds.'],
    103 => ['Lighthouse open day', 'Events', 'Climb all 112 steps on Sunday.'],
    104 => ['Regatta results', 'Events', 'The Petrel won by a length.'],
    105 => ['Car park closure', 'Transport', 'The quay is shut on Monday.'],
    106 => ['Expired notice: dredging', 'Transport', 'The channel is clear again.'],
    107 => ['Expired notice: fireworks', 'Events', 'Thank you for coming.'],
    108 => ['Fish market hours', 'Events', 'Stalls open at dawn.'],
];
foreach ($posts as $id => [$title, $category, $text]) {
    wp_insert_post([
        'import_id' => $id,
        'post_title' => $title,
        'post_content' => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->",
        'post_status' => 'publish',
        'post_date' => sprintf('2024-03-%02d 09:00:00', $id - 100),
        'post_category' => [$categories[$category]],
    ]);
}

foreach (['Grace' => 'Are dogs allowed on board?', 'Linus' => 'Is there a later boat?'] as $author => $text) {
    wp_insert_comment([
        'comment_post_ID' => 101,
        'comment_author' => $author,
        'comment_author_email' => strtolower($author) . '@example.test',
        'comment_content' => $text,
        'comment_approved' => 0,
    ]);
}
