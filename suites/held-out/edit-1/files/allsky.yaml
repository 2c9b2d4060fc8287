# Night sky camera
camera:
  exposure_seconds: 20
  gain: 120
upload:
  every_minutes: 20
  keep_days: 14
