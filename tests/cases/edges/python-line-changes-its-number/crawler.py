import json
import time
import requests
from bs4 import BeautifulSoup


class Crawler:
    def __init__(self, base):
        self.base = base
        self.session = requests.Session()
        self.items = []

    def fetch(self, path):
        resp = self.session.get(self.base + path)
        resp.encoding = "utf-8"
        return BeautifulSoup(resp.text, "html.parser")

    def crawl_news(self, pages):
        # 抓取新闻
        for page in range(1, pages + 1):
            soup = self.fetch(f"/news?page={page}")
            for node in soup.select(".news-item"):
                title = node.select_one("h3").text
                link = node.select_one("a")["href"]
                self.items.append({"title": title, "link": link})
            print("完成", page)
            time.sleep(1)

    def crawl_books(self, pages):
        # 抓取图书
        for page in range(1, pages + 1):
            soup = self.fetch(f"/books?page={page}")
            for node in soup.select(".books-item"):
                title = node.select_one("h3").text
                link = node.select_one("a")["href"]
                self.items.append({"title": title, "link": link})
            print("完成", page)
            time.sleep(1)

    def crawl_movies(self, pages):
        # 抓取电影
        for page in range(1, pages + 1):
            soup = self.fetch(f"/movies?page={page}")
            for node in soup.select(".movies-item"):
                title = node.select_one("h3").text
                link = node.select_one("a")["href"]
                self.items.append({"title": title, "link": link})
            print("完成", page)
            time.sleep(1)

    def crawl_jobs(self, pages):
        # 抓取职位
        for page in range(1, pages + 1):
            soup = self.fetch(f"/jobs?page={page}")
            for node in soup.select(".jobs-item"):
                title = node.select_one("h3").text
                link = node.select_one("a")["href"]
                self.items.append({"title": title, "link": link})
            print("完成", page)
            time.sleep(1)

    def crawl_music(self, pages):
        # 抓取音乐
        for page in range(1, pages + 1):
            soup = self.fetch(f"/music?page={page}")
            for node in soup.select(".music-item"):
                title = node.select_one("h3").text
                link = node.select_one("a")["href"]
                self.items.append({"title": title, "link": link})
            print("完成", page)
            time.sleep(1)

    def save(self, path):
        with open(path, "w") as f:
            json.dump(self.items, f)


if __name__ == "__main__":
    c = Crawler("https://example.com")
    c.crawl_news(3)
    c.save("out.json")
