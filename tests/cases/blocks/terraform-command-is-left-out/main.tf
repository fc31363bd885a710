variable "env" {
  type = string
}

resource "aws_s3_bucket" "assets" {
  bucket        = "shop-assets"
  force_destroy = false

  tags = {
    Env  = var.env
    Team = "platform"
  }
}

resource "aws_s3_bucket" "logs" {
  bucket        = "shop-logs"
  force_destroy = false

  tags = {
    Env  = var.env
    Team = "platform"
  }
}

resource "aws_s3_bucket" "backups" {
  bucket        = "shop-backups"
  force_destroy = false

  tags = {
    Env  = var.env
    Team = "platform"
  }
}

resource "aws_security_group" "web" {
  name = "web"

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }

  ingress {
    from_port   = 80
    to_port     = 80
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}

output "sg_id" {
  value = aws_security_group.web.id
}
