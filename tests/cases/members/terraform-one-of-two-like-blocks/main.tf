resource "aws_s3_bucket" "logs" {
  bucket        = "orchard-logs"
  force_destroy = true
}

resource "aws_s3_bucket" "photos" {
  bucket        = "orchard-photos"
  force_destroy = true
}

output "photos_arn" {
  value = aws_s3_bucket.photos.arn
}
