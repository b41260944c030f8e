select video_id, studio, course_id, seconds
from {{ ref('raw_yoga_class_videos') }}
